"""The three ways in: a wheel, a git URL and Binder, each in a new virtual environment."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.browser.lab import reading
from tests.notebooks.running import ALL

pytestmark = pytest.mark.install
ROOT = Path(__file__).parents[2]


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", "--quiet", ROOT, "clone", cwd=tmp_path)
    return tmp_path / "clone"


@pytest.fixture
def programs(tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    return tmp_path / "venv/bin"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_works_outside_the_checkout(way, clone, programs, tmp_path):
    package = f"git+{clone.as_uri()}"
    if way == "wheel":
        run(programs / "pip", "wheel", "--no-deps", clone, cwd=tmp_path)
        (package,) = tmp_path.glob("pokerlib-*-py3-none-any.whl")
        assert "pokerlib/data/games/leduc.yaml" in zipfile.ZipFile(package).namelist()
    run(programs / "pip", "install", "--no-compile", package, cwd=tmp_path)
    clone.rename(tmp_path / "gone")
    command = programs / "pokerlib"

    rows = json.loads(run(command, "article", "--json", cwd=tmp_path))
    assert round(rows[-1]["gain"], 4) == 0.0082
    solved = json.loads(run(command, "solve", "kuhn", "--exact", "--json", cwd=tmp_path))
    assert solved["value"] == "-1/18"
    run(command, "lab", "--no-launch", cwd=tmp_path)
    assert sorted(path.stem for path in (tmp_path / "poker-notebooks").iterdir()) == ALL
    with reading(None, command=[command]) as reader:
        reader.run_all()
        assert reader.explorers.count() >= 6
        assert reader.errors() == []


def test_binders_steps(clone, programs, tmp_path):
    recipe = run(
        *(sys.executable, "-m", "repo2docker", "--no-build"),
        *("--user-id", "1000", "--user-name", "jovyan", "."),
        cwd=clone,
    )
    for step in ("python=3.11", "binder/requirements.txt", "binder/postBuild"):
        assert step in recipe

    env = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.defpath}",
        "JUPYTER_DATA_DIR": str(tmp_path / "jupyter"),
    }
    run(programs / "pip", "install", "--no-compile", "-r", "binder/requirements.txt", cwd=clone)
    assert run("binder/postBuild", cwd=clone, env=env).count("Signing notebook") == len(ALL)
    run(programs / "jupyter", "execute", f"notebooks/{ALL[0]}.ipynb", cwd=clone, env=env)
