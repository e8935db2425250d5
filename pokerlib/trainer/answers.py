"""Answers as people type them. One that is unclear is refused, so that it can be asked again."""

import re
from collections.abc import Sequence

from pokerlib.errors import InputError
from pokerlib.games.numbers import parse_number, too_large


class Unclear(InputError):
    """An answer that could mean two things, or nothing. It is not scored."""


def read_number(typed: object) -> float:
    """Such as "-12.5", "12,5" or "25/2", with or without the word chips."""
    text = re.sub(r"\s*chips?$", "", str(typed).strip().lower())
    if re.fullmatch(r"[-+−]?[1-9]\d{0,2},\d{3}", text):
        raise Unclear(f"Is the comma in {text} a decimal point? Write it with a point, or without.")
    number = parse_number(text.replace(",", "."))
    if number is None or too_large(number):
        raise Unclear(f"{text!r:.40} is not a number. Write one such as 45, 0.45 or 9/20.")
    return float(number)


def read_probability(typed: object) -> float:
    """45, 45%, 0.45, 0,45 and 9/20 all give 0.45."""
    text = str(typed).strip()
    number = read_number(text.removesuffix("%"))
    if number == 1 and not text.endswith("%") and "/" not in text:
        raise Unclear("Is that 1% or a certainty? Write 1% or 100%.")
    if text.endswith("%") or (number > 1 and "/" not in text):
        number /= 100
    if not 0 <= number <= 1:
        raise Unclear(f"A chance lies between 0 and 100%, and {text:.40} does not.")
    return number


def read_choice(typed: object, choices: Sequence[str]) -> str:
    """A choice by its name, the start of its name, or its number from 1."""
    text = " ".join(str(typed).lower().split()).rstrip(".)")
    numbered = {str(i): choice for i, choice in enumerate(choices, 1)}
    exact = numbered | {choice.lower(): choice for choice in choices}
    started = [choice for choice in choices if text and choice.lower().startswith(text)]
    if text in exact or len(started) == 1:
        return exact.get(text) or started[0]
    raise Unclear(f"Choose one of: {', '.join(f'{i} {name}' for i, name in numbered.items())}.")
