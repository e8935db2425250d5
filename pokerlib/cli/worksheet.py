"""`pokerlib worksheet`"""

import re
from pathlib import Path
from typing import Annotated

import typer

from pokerlib.errors import InputError


def worksheet_command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the pages go.")],
    seed: Annotated[
        int | None, typer.Option(help="Default: one that nobody can guess, shown on the key.")
    ] = None,
    copies: Annotated[int, typer.Option(help="How many different copies, up to 500.")] = 1,
    chapters: Annotated[
        str | None, typer.Option(help="Only these chapters' problems, such as 1-3,5.")
    ] = None,
) -> None:
    """Write printable problem sets whose numbers vary by copy, and the teacher's key."""
    from pokerlib.trainer.worksheets import write_worksheets

    wanted = None if chapters is None else _read_chapters(chapters)
    handout, key = write_worksheets(folder, seed=seed, copies=copies, chapters=wanted)
    print(f"To print: {handout}\nThe key, for you alone: {key}")


def _read_chapters(text: str) -> set[int]:
    chapters: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text.strip(",; "))):
        found = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", part)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise InputError(f"{part!r:.40} names no chapters. Write them as in 1-3,5.")
        chapters.update(span)
    return chapters
