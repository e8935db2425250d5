"""Hands as PHH, JSON or PokerStars text."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import tomli_w

from pokerlib._files import write_text
from pokerlib.errors import InputError, suggest
from pokerlib.table.errors import HistoryError
from pokerlib.table.histories import stars_writer
from pokerlib.table.histories.fields import standard_actions, to_fields
from pokerlib.table.histories.reading import FORMAT, VERSION, OnError
from pokerlib.table.histories.record import HandRecord
from pokerlib.table.state import State

FORMATS = ("phh", "pokerstars", "json")
_BY_SUFFIX = {".phh": "phh", ".phhs": "phh", ".json": "json", ".txt": "pokerstars"}


def _check_format(format: str) -> str:
    if (name := str(format).lower()) not in FORMATS:
        raise InputError(f"The format cannot be {format!r}. {suggest(format, FORMATS)}")
    return name


def format_hand(hand: HandRecord | State, format: str) -> str:
    """One hand's text in one of FORMATS."""
    record, format = HandRecord(hand) if isinstance(hand, State) else hand, _check_format(format)
    if not isinstance(record, HandRecord):
        raise InputError(f"Expected a HandRecord or a State, not a {type(hand).__name__}.")
    if format == "pokerstars":
        text = stars_writer.write_hand(record)
    elif format == "json":
        text = json.dumps({"format": FORMAT, "version": VERSION} | to_fields(record), default=str)
    else:
        fields = to_fields(record)
        text = tomli_w.dumps(fields | {"actions": standard_actions(record, fields["actions"])})
    return text.encode(errors="replace").decode()  # half a surrogate pair cannot be saved


def write_hands(
    hands: Iterable[HandRecord | State],
    path: str | os.PathLike[str],
    format: str | None = None,
    on_error: OnError = None,
) -> None:
    """Stream hands into a file, whole or not at all. The suffix tells the format, if none is given.

    A hand that the format cannot hold raises a HistoryError, or is passed to `on_error`.
    """
    if isinstance(hands, str | os.PathLike):
        raise InputError("write_hands takes the hands first, and then the path.")
    suffix = Path(path).suffix.lower()
    if format is None and suffix not in _BY_SUFFIX:
        raise InputError(f"Give a format, or end the file's name in {', '.join(_BY_SUFFIX)}.")
    kind = _check_format(format or _BY_SUFFIX[suffix])

    def texts() -> Iterator[str]:
        for hand in [hands] if isinstance(hands, HandRecord | State) else hands:
            try:
                yield format_hand(hand, kind)
            except HistoryError as error:
                if isinstance(hand, HandRecord):
                    error = HistoryError(error.problem, hand.file, hand.line, hand.hand)
                if on_error is None:
                    raise error from None
                on_error(error)

    def pieces() -> Iterator[str]:
        count = 0
        for count, text in enumerate(texts(), 1):
            if kind == "json":
                yield ("[\n" if count == 1 else ",\n") + text
            elif kind == "pokerstars":
                yield f"{text}\n\n"
            elif suffix != ".phh":
                yield f"[{count}]\n{text}\n"
            elif count == 1:
                yield text
            else:
                raise InputError(f"A .phh file holds one hand. Name it {Path(path).stem}.phhs.")
        if not count:
            raise InputError(f"There are no hands to write to {path}.")
        yield "\n]\n" * (kind == "json")

    write_text(path, pieces())
