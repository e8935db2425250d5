import csv
import io
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pokerlib.trainer import Progress, ProgressError
from pokerlib.trainer.progress import Answer

FIXTURES = Path(__file__).parents[1] / "fixtures"
ANSWERS = [
    Answer("a", 1.0, "equity", "equity/hand", 2.0, True, 0.02, "%", 0.42, 0.4, "42"),
    Answer("b", 2.0, "equity", "equity/hand", 2.3, False, 0.32, "%", 0.48, 0.8, "=1+1"),
    Answer("c", 3.0, "pot_odds", "pot_odds/call", 2.0, False, 7.0, "chips", None, None, "9/20"),
]


@pytest.fixture
def progress(tmp_path, monkeypatch):
    monkeypatch.setenv("POKERLIB_HOME", str(tmp_path / "home"))
    return Progress()


def test_version_1_stays_readable(progress, tmp_path):
    assert Progress(shutil.copy(FIXTURES / "progress-v1.sqlite", tmp_path)).answers() == ANSWERS
    assert progress.import_json((FIXTURES / "progress-v1.json").read_bytes()) == 3
    assert progress.answers() == ANSWERS


def test_importing_twice_adds_nothing(progress, tmp_path):
    progress.add(ANSWERS)
    other = Progress(tmp_path / "other.sqlite")
    other.add(ANSWERS[:1])
    assert [other.import_json(progress.export_json().encode("utf-16")) for _ in range(2)] == [2, 0]


@pytest.mark.parametrize(
    ("old", "new"), [('"version": 1', '"version": 2'), ("7.0", '"x"'), ("7.0", "NaN"), ("]}", "")]
)
def test_a_bad_export_imports_nothing(progress, old, new):
    with pytest.raises(ProgressError, match="Nothing was imported"):
        progress.import_json((FIXTURES / "progress-v1.json").read_text().replace(old, new))
    assert progress.answers() == []


def test_the_summary(progress):
    assert progress.summary() == (0, [], [], [], [])
    progress.add(ANSWERS)
    summary = progress.summary()
    assert summary.accuracy == [{"answers": 3, "accuracy": 1 / 3}]
    assert summary.calibration == [pytest.approx({"guess": 0.45, "truth": 0.6, "answers": 2})]
    assert [leak["kind"] for leak in summary.leaks] == ["pot_odds/call", "equity/hand"]
    assert [leak["rate"] for leak in summary.leaks] == [1 / 4, 1 / 5]
    assert [row["level"] for row in summary.levels if row["skill"] == "equity"] == [2.0, 2.3]


def test_a_long_record_is_thinned_and_calibrated_by_its_latest_guesses(progress):
    progress.add(
        ANSWERS[0]._replace(id=str(i), at=i, level=i / 100, truth=0.9 if i < 850 else 0.4)
        for i in range(950)
    )
    summary = progress.summary()
    assert summary.calibration == [pytest.approx({"guess": 0.42, "truth": 0.4, "answers": 100})]
    assert len(summary.levels) == 95
    assert summary.levels[-1] == {"skill": "equity", "answers": 950, "level": 9.49}


def test_text_stays_text_in_a_spreadsheet(progress):
    progress.add(ANSWERS)
    rows = csv.DictReader(io.StringIO(progress.export_csv()))
    assert [row["typed"] for row in rows] == ["'42", "'=1+1", "'9/20"]


@pytest.mark.parametrize("damage", ["garbage", "cut", "scribbled", "newer", "foreign"])
def test_a_damaged_or_newer_file_is_reported_and_left_alone(progress, damage):
    progress.add(ANSWERS)
    path, good = progress.path, progress.path.read_bytes()
    if damage in ("newer", "foreign"):
        with closing(sqlite3.connect(path)) as db:
            db.execute(f"PRAGMA {'user_version' if damage == 'newer' else 'application_id'} = 2")
    else:
        spoilt = {"cut": good[:5000], "scribbled": good[:4096] + b"\xff" * (len(good) - 4096)}
        path.write_bytes(spoilt.get(damage, b"not a database"))
    before = path.read_bytes()
    with pytest.raises(ProgressError, match="left as it is"):
        Progress()
    assert path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_two_processes_at_once_and_a_kill_lose_nothing(tmp_path):
    code = """import os, sys
from pokerlib.trainer import Progress, Quiz
quiz = Quiz(Progress(sys.argv[1]), skills=["frequency"])
for _ in range(40):
    quiz.next(), quiz.answer("45")
os.kill(os.getpid(), 9)"""
    runs = [subprocess.Popen([sys.executable, "-c", code, tmp_path / "p"]) for _ in range(2)]
    assert [run.wait() for run in runs] == [-9, -9]
    assert len(Progress(tmp_path / "p").answers()) == 80
