import json
import re

import nbformat
import pytest

from pokerlib import article
from pokerlib._files import NOTEBOOKS
from pokerlib.cli.lab import ARTICLE
from tests.notebooks.running import ALL, cells, execute, tagged


def test_every_published_figure_is_recomputed_to_its_last_digit(pokerlib):
    printed = pokerlib("article").stdout
    assert [line.split() for line in re.findall(r"^computed now(.*)", printed, re.MULTILINE)] == [
        ["1,000", "0.211", "0.511", "0.0354", "-0.0541"],
        ["10,000", "0.166", "0.581", "0.0111", "-0.0553"],
        ["100,000", "0.158", "0.497", "0.0082", "-0.0554"],
    ]
    for figure in ("3.14", "0.506", "0.492", "0.00004", "-0.0541", "-0.0556"):
        assert re.search(rf" {figure} +{figure}$", printed, re.MULTILINE)
    assert printed.count("exact value -1/18") == 3


def test_another_seed_gives_other_rows(pokerlib):
    rows = json.loads(pokerlib("article", "--seed", 3, "--json").stdout)
    assert list(rows[0]) == ["iterations", "jack_bets", "king_bets", "gain", "value"]
    assert rows[-1] == pytest.approx(article.other_seeds()[3]._asdict(), abs=1e-6)


def test_lab_never_overwrites_a_readers_edits(pokerlib, tmp_path):
    assert pokerlib("lab", "my notes", "--no-launch").returncode == 0
    copy = tmp_path / "my notes" / ARTICLE
    assert "learn to bluff" in copy.read_text(encoding="utf-8")
    copy.write_text("mine")
    assert f"Kept your {ARTICLE}" in pokerlib("lab", "my notes", "--no-launch").stderr
    assert copy.read_text() == "mine"


def test_the_students_copy_differs_only_by_its_solutions(pokerlib, tmp_path):
    assert pokerlib("lab", "--student", "--no-launch").returncode == 0
    assert (tmp_path / "poker-notebooks/glossary.md").is_file()
    for name in ALL:
        path = tmp_path / f"poker-notebooks/{name}.ipynb"
        book = nbformat.read(path, as_version=4)
        nbformat.validate(book)
        assert book.cells == [cell for cell in cells(name) if not tagged(cell, "solution")]
        assert "worked solution" not in path.read_text(encoding="utf-8").lower()


def test_the_checks_in_a_students_copy_still_work(pokerlib, tmp_path):
    pokerlib("lab", "class", "--student", "--no-launch")
    book = nbformat.read(tmp_path / "class/02_best_replies.ipynb", as_version=4)
    code = [cell.source for cell in book.cells if cell.cell_type == "code"]
    first = next(source for source in code if "answer = ..." in source)
    namespace = {}
    for source in code[: code.index(first)]:
        execute(source, namespace)
    verdicts = [
        execute(first.replace("...", answer), namespace) for answer in ("...", "0.2", "0.4")
    ]
    assert [verdict.status for verdict in verdicts] == ["unanswered", "wrong", "right"]


@pytest.mark.parametrize("kept", ["{}.ipynb", ".ipynb_checkpoints/{}-checkpoint.ipynb"])
def test_a_folder_with_solutions_is_no_students_copy(kept, pokerlib, tmp_path):
    path = tmp_path / "class" / kept.format(ALL[3])
    path.parent.mkdir(parents=True)
    path.write_bytes((NOTEBOOKS / f"{ALL[3]}.ipynb").read_bytes())
    done = pokerlib("lab", "class", "--student", "--no-launch")
    assert done.returncode == 1
    assert f"{path.name} has worked solutions" in done.stderr
    assert list(tmp_path.rglob("*.ipynb")) == [path]


def test_refusals_go_to_standard_error(pokerlib, tmp_path):
    (tmp_path / "taken").touch()
    for arguments, cause in [(["lab", "taken"], "is a file"), (["article", "--seed=-1"], "seed")]:
        done = pokerlib(*arguments)
        assert (done.returncode, done.stdout) == (1, "")
        assert cause in done.stderr
