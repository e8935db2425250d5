"""A learner's answers, in SQLite. Everything else about their progress is worked out from those."""

import csv
import io
import json
import math
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from pokerlib._files import decode
from pokerlib.errors import InputError

FORMAT, VERSION = "pokerlib-progress", 1
APPLICATION_ID = int.from_bytes(b"PKRL")
MAX_IMPORT = 200_000_000  # bytes
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS answers (
        id TEXT NOT NULL UNIQUE, at REAL NOT NULL, skill TEXT NOT NULL, kind TEXT NOT NULL,
        level REAL NOT NULL, correct INTEGER NOT NULL, loss REAL NOT NULL, unit TEXT NOT NULL,
        guess REAL, truth REAL, typed TEXT NOT NULL)""",
    "CREATE INDEX IF NOT EXISTS by_time ON answers (at)",
    "CREATE INDEX IF NOT EXISTS by_skill ON answers (skill, at)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class ProgressError(InputError):
    """A progress file or an export that cannot be used. It is left as it was."""


class Answer(NamedTuple):
    """`at` is in seconds since 1970. `guess` and `truth` are None for a decision."""

    id: str
    at: float
    skill: str
    kind: str
    level: float
    correct: bool
    loss: float
    unit: str
    guess: float | None
    truth: float | None
    typed: str


class Summary(NamedTuple):
    """Rows that are ready to plot."""

    answers: int
    #: Up to 40 equal stretches: {answers, accuracy}, with `answers` counted from the start.
    accuracy: list[dict[str, Any]]
    #: The latest 100 equity guesses, by tenths: {guess, truth, answers}, the first two as means.
    calibration: list[dict[str, Any]]
    #: By kind, the most missed first: {kind, answers, missed, rate, loss, unit}. `loss` is a mean,
    #: and `rate` the share missed, as if three more had been right.
    leaks: list[dict[str, Any]]
    #: For each skill, the level of up to 100 evenly spaced questions: {skill, answers, level}.
    levels: list[dict[str, Any]]


def default_path() -> Path:
    home = os.environ.get("POKERLIB_HOME") or platformdirs.user_data_dir("pokerlib", False)
    return Path(home).expanduser() / "progress.sqlite"


class Progress:
    """No connection stays open, so any number of notebooks can share the file."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = default_path() if path is None else Path(path)
        with self._open() as db:
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("it is damaged")
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                db.execute("BEGIN IMMEDIATE")
                for statement in _SCHEMA:
                    db.execute(statement)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """A connection whose changes are committed together, or not at all."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._check_header()
            with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
                yield db
        except (OSError, sqlite3.Error) as error:
            raise ProgressError(
                f"Cannot use the progress file {self.path}: {error}. It has been left as it is. "
                "To start afresh, move it away, or set POKERLIB_HOME to another folder."
            ) from None

    def _check_header(self) -> None:
        """Look before SQLite does, since opening a database can write to it."""
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            header = file.read(100)
        if header and int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise sqlite3.DatabaseError("it is damaged, or is not pokerlib's")
        if (version := int.from_bytes(header[60:64])) > VERSION:
            raise sqlite3.DatabaseError(f"it has version {version}, which needs a newer pokerlib")

    def add(self, answers: Iterable[Answer]) -> int:
        """Commit these answers, and return how many of them were new."""
        with self._open() as db:
            marks = ", ".join("?" * len(Answer._fields))
            return db.executemany(
                f"INSERT OR IGNORE INTO answers VALUES ({marks})", answers
            ).rowcount

    def answers(self, last: int = -1, skill: str | None = None) -> list[Answer]:
        """The answers in order: all or only the `last` few, in every skill or in one."""
        where = "" if skill is None else "WHERE skill = :skill"
        query = f"SELECT * FROM answers {where} ORDER BY at DESC, rowid DESC LIMIT :last"
        with self._open() as db:
            rows = db.execute(query, {"skill": skill, "last": last}).fetchall()
        return [Answer(*row[:5], bool(row[5]), *row[6:]) for row in reversed(rows)]  # type: ignore[call-arg]

    def summary(self) -> Summary:
        with self._open() as db:
            marks, climbs = [], defaultdict(list)
            history = db.execute("SELECT correct, skill, level FROM answers ORDER BY at, rowid")
            for correct, skill, level in history:
                marks.append(correct)
                climbs[skill].append(level)
            db.row_factory = sqlite3.Row
            calibration = db.execute(
                """SELECT avg(guess) AS guess, avg(truth) AS truth, count(*) AS answers
                FROM (SELECT * FROM answers WHERE skill = 'equity' AND guess IS NOT NULL
                    ORDER BY at DESC, rowid DESC LIMIT 100)
                GROUP BY min(9, CAST(guess * 10 AS INTEGER))"""
            ).fetchall()
            # A miss counts for less where there are few answers to go on.
            leaks = db.execute(
                """SELECT kind, count(*) AS answers, sum(1 - correct) AS missed, avg(loss) AS loss,
                unit, total(1 - correct) / (count(*) + 3) AS rate
                FROM answers GROUP BY kind HAVING missed > 0 ORDER BY rate DESC, kind"""
            ).fetchall()
        step = max(10, math.ceil(len(marks) / 40))
        stretches = {
            min(i + step, len(marks)): marks[i : i + step] for i in range(0, len(marks), step)
        }
        accuracy = [{"answers": end, "accuracy": sum(s) / len(s)} for end, s in stretches.items()]
        levels = [
            {"skill": skill, "answers": i + 1, "level": climb[i]}
            for skill, climb in climbs.items()
            for i in reversed(range(len(climb) - 1, -1, -math.ceil(len(climb) / 100)))
        ]
        return Summary(len(marks), accuracy, [*map(dict, calibration)], [*map(dict, leaks)], levels)

    def export_json(self) -> str:
        """Everything, as text that `import_json` takes on any machine."""
        answers = [answer._asdict() for answer in self.answers()]
        return json.dumps({"format": FORMAT, "version": VERSION, "answers": answers})

    def export_csv(self) -> str:
        """For a spreadsheet. Text that could be read as anything else gets an apostrophe."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(Answer._fields)
        for answer in self.answers():
            writer.writerow(
                f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalpha() else cell
                for cell in answer
            )
        return text.getvalue()

    def import_json(self, export: str | bytes) -> int:
        """Add the answers of an export that are not here yet, and return how many there were."""
        if len(export) > MAX_IMPORT:
            raise ProgressError(f"The export is larger than the limit of {MAX_IMPORT:,} bytes.")
        try:
            data = json.loads(
                decode(export) if isinstance(export, bytes) else export.lstrip("\ufeff")
            )
            if data["format"] != FORMAT:
                raise ValueError(f"its format is not {FORMAT!r}")
            if data["version"] != VERSION:
                raise ValueError(f"this pokerlib reads version {VERSION}, not {data['version']!r}")
            answers = [_checked(row, i) for i, row in enumerate(data["answers"], 1)]
        except (LookupError, RecursionError, TypeError, ValueError) as error:
            raise ProgressError(
                f"Nothing was imported: {error}. Choose the JSON file that an export made."
            ) from None
        return self.add(answers)


def _checked(row: Any, number: int) -> Answer:
    if missing := [name for name in Answer._fields if name not in row]:
        raise ValueError(f"answer {number} has no {missing[0]}")
    answer = Answer(*(row[name] for name in Answer._fields))
    for name, value in answer._asdict().items():
        if name in ("id", "skill", "kind", "unit", "typed"):
            fits = isinstance(value, str) and len(value.encode()) <= 1000
        elif name == "correct":
            fits = isinstance(value, bool)
        else:
            unset = value is None and name in ("guess", "truth")
            fits = unset or (type(value) in (int, float) and abs(value) < 1e18)
        if not fits:
            raise ValueError(f"answer {number} has {value!r:.40} for its {name}")
    return answer
