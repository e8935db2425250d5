"""Streams hands out of files, one at a time, whatever their format and however they were saved."""

import datetime
import json
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from pokerlib._files import clean_text, read_lines
from pokerlib.errors import InputError, PokerError
from pokerlib.table.errors import HistoryError
from pokerlib.table.histories import stars_reader
from pokerlib.table.histories.record import HandRecord
from pokerlib.table.histories.replay import from_fields

FORMAT, VERSION = "pokerlib-hand", 1
SUFFIXES = (".phh", ".phhs", ".json", ".jsonl", ".txt")
MAX_HAND = 1_000_000  # characters

Lines = Iterable[tuple[int, str]]
OnError = Callable[[HistoryError], object] | None
# A hand's first line, its number if that is known yet, and what turns its text into a record.
Found = tuple[int, Any, Callable[[], HandRecord]]


def read_hands(path: str | os.PathLike[str], on_error: OnError = None) -> Iterator[HandRecord]:
    """The hands in a PHH, JSON or PokerStars file, or in all such files under a folder.

    A hand that cannot be read raises a HistoryError, or with `on_error`, is passed to that while
    the rest go on. One that can be read but stops short, or whose recorded result is not what the
    rules give, comes with its `problem` set.
    """
    if Path(path).is_dir():
        for folder, inner, names in os.walk(path):
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            for name in sorted(names):
                if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                    yield from read_hands(Path(folder, name), on_error)
    else:
        yield from _hands(read_lines(path, MAX_HAND), str(path), on_error)


def parse_hands(
    text: str, source: str = "the text", on_error: OnError = None
) -> Iterator[HandRecord]:
    """Like `read_hands`, for a file's text."""
    return _hands(clean_text(text).split("\n"), source, on_error)


def _hands(text: Iterable[str], file: str, on_error: OnError) -> Iterator[HandRecord]:
    def report(problem: str, line: int, hand: Any) -> None:
        error = HistoryError(problem, file, line, hand)
        if on_error is None:
            raise error from None
        on_error(error)

    found, empty = _split(enumerate(text, 1)), True
    while True:
        try:
            line, hand, make = next(found)
        except StopIteration:
            break
        except InputError as error:  # the rest of the file is out of reach
            return report(getattr(error, "problem", str(error)), getattr(error, "line", 0), None)
        empty = False
        try:
            record = make()
        except HistoryError as error:
            report(error.problem, error.line or line, hand if error.hand is None else error.hand)
        except PokerError as error:
            report(str(error), line, hand)
        else:
            number = hand if record.hand is None else record.hand
            yield replace(record, file=file, line=line, hand=number)
    if empty:
        report("There is no hand here, in PHH, JSON or PokerStars text.", 1, None)
    return None


def _split(lines: Iterator[tuple[int, str]]) -> Iterator[Found]:
    """The first line that only one format could have decides which it is."""
    skipped = []
    for number, line in lines:
        skipped.append((number, line))
        rest = chain(skipped, lines)
        if stars_reader.HEADER.match(" ".join(line.split()).strip('"\ufeff')):
            yield from _stars(rest)
        elif re.match(r"""\s*(\[[\w"' .-]+\]\s*(#.*)?$|["']?\w+["']?\s*=)""", line):
            yield from _phh(rest)
        elif re.match(r"\s*(\{|\[\s*(\{|\]|$))", line):
            yield from _json(chain([(number, line)], lines))
        else:
            skipped.pop()
            continue
        return


def _blocks(lines: Lines, starts: Callable[[str, str], object]) -> Iterator[list[tuple[int, str]]]:
    """Lines in groups, with a new one wherever `starts(line, next line)`."""
    block: list[tuple[int, str]] = []
    size = 0
    for (number, line), (_, following) in pairwise(chain(lines, [(0, "")])):
        if block and starts(line, following):
            yield block
            block, size = [], 0
        block.append((number, line))
        if (size := size + len(line) + 1) > MAX_HAND:
            raise HistoryError(f"A hand is over {MAX_HAND:,} characters, the limit.", line=number)
    yield block


def _stars(lines: Lines) -> Iterator[Found]:
    tidy = (
        (n, re.sub(r'^"(?=PokerStars)', "", line.replace("\xa0", " ").strip(" \t\ufeff")))
        for n, line in lines
    )
    header = stars_reader.HEADER.match

    def starts(line: str, following: str) -> object:
        return header(line) and following.startswith("Table '")

    for block in _blocks(filter(lambda pair: pair[1], tidy), starts):
        if found := header(block[0][1]):
            yield block[0][0], int(found[1]), partial(_from_stars, block)


def _from_stars(block: list[tuple[int, str]]) -> HandRecord:
    return from_fields(*stars_reader.read_hand(block))


def _phh(lines: Lines) -> Iterator[Found]:
    section = re.compile(r"""\s*\[\s*["']?([\w .-]+?)["']?\s*\]\s*(#.*)?$""").match
    for block in _blocks(lines, lambda line, _: section(line.lstrip("\ufeff"))):
        head = section(block[0][1].lstrip("\ufeff"))
        body = block[bool(head) :]
        name = head and (int(head[1]) if re.fullmatch(r"[0-9]{1,30}", head[1]) else head[1])
        yield block[0][0], name, partial(_from_toml, body)


def _from_toml(block: list[tuple[int, str]]) -> HandRecord:
    try:
        fields = tomllib.loads("\n".join(line for _, line in block), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        line = block[min(int(at[1]), len(block)) - 1][0] if at else block[-1][0]
        raise HistoryError(
            f"This is not valid TOML: {str(error).split(' (at')[0]}.", line=line
        ) from None
    try:
        return from_fields(fields)
    except PokerError as error:
        problem = getattr(error, "problem", str(error))
        # Point at the faulty action or field, if the message starts by naming one.
        named = re.match(r"Action \d+, '(.+?)'|(?:Each of |The )?(\w+)", problem)
        clue = (named[1] or named[2]) if named else problem
        line = next((number for number, text in block if clue in text), 0)
        raise HistoryError(problem, line=line, hand=_number(fields)) from None


def _number(fields: Any) -> Any:
    hand = fields.get("hand") if isinstance(fields, dict) else None
    return hand if isinstance(hand, int | str) else None


def _json(lines: Lines) -> Iterator[Found]:
    """Objects in a list or one after another, decoded as soon as each is whole."""
    decoder, text, first = json.JSONDecoder(parse_float=Decimal), "", 0
    for number, line in lines:
        first, text = first if text else number, f"{text}{line}\n".lstrip(" \t\n,[]")
        while text and "}" in line:
            try:
                fields, end = decoder.raw_decode(text)
            except (ValueError, ArithmeticError, RecursionError) as error:
                fault = f"This is not valid JSON: {getattr(error, 'msg', error)}."
                if getattr(error, "pos", 0) < len(text.rstrip()):  # more lines cannot mend it
                    yield first, None, partial(_refuse, fault)
                    text = ""
                break
            yield first, _number(fields), partial(_from_json, fields)
            first, text = number, text[end:].lstrip(" \t\n,[]")
        if len(text) > MAX_HAND:
            raise HistoryError(f"A hand is over {MAX_HAND:,} characters, the limit.", line=first)
    if text:
        raise HistoryError("The JSON is cut off.", line=first)


def _refuse(problem: str) -> HandRecord:
    raise HistoryError(problem)


def _from_json(fields: Any) -> HandRecord:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise HistoryError(f'A hand in JSON has "format": "{FORMAT}", and this has not.')
    if (version := fields.get("version")) != VERSION:
        raise HistoryError(f"This pokerlib reads version {VERSION}, not {version!r}. Upgrade it.")
    if re.fullmatch(r"([01]\d|2[0-3])(:[0-5]\d){2}", str(fields.get("time"))):
        fields["time"] = datetime.time.fromisoformat(fields["time"])
    return from_fields(fields)
