"""Exact numbers as files write them."""

import re
from fractions import Fraction

MAX_BITS = 256  # of a number in a game file, above and below the line
_NUMBER = re.compile(r"[-+]?(\d+ ?/ ?0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)", re.ASCII)


def simplest(number: int | Fraction) -> int | Fraction:
    """A whole number as an int, which can index a list and is faster."""
    return number.numerator if number.denominator == 1 else number


def too_large(number: int | Fraction) -> bool:
    return max(number.numerator.bit_length(), number.denominator.bit_length()) > MAX_BITS


def parse_number(text: str) -> int | Fraction | None:
    """The exact value of "3", "-0.25", "1e-3" or "1/3"; None for anything else."""
    text = text.strip().replace("−", "-")
    if len(text) > 4000 or not _NUMBER.fullmatch(text):
        return None
    return simplest(Fraction(text.replace(" ", "")))
