"""Checks on arguments that many functions share."""

import math
import random
import reprlib
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from pokerlib.errors import InputError


def whole(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """`value` as an int within its bounds. `1e5` counts as whole; `True` does not."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    bounds = f"{least:,} or more" if most is None else f"from {least:,} to {most:,}"
    raise InputError(f"{name} must be a whole number, {bounds}, not {reprlib.repr(value)}.")


def real(
    name: str, value: Any, least: float = 0, most: float = math.inf, *, above: bool = False
) -> float:
    """`value` as a finite float within its bounds; with `above`, `least` itself is refused."""
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            number = float(value)
        except OverflowError:
            number = math.inf
        if math.isfinite(number) and least <= number <= most and not (above and number == least):
            return number
    bounds = f"above {least:g}" if above else f"{least:g} or more"
    if most < math.inf:
        bounds += f" and at most {most:g}"
    raise InputError(f"{name} must be a number, {bounds}, not {reprlib.repr(value)}.")


def generator(seed: int | random.Random | None) -> random.Random:
    """A generator that is given goes on where it stands; None seeds one from the system."""
    if isinstance(seed, random.Random):
        return seed
    # random.Random(-7) is random.Random(7), so a negative seed would repeat another's run.
    return random.Random(None if seed is None else whole("seed", seed))


def is_symbolic(value: object) -> bool:
    """Whether `value` is a sympy expression with an unknown in it, without importing sympy."""
    return bool(getattr(value, "free_symbols", None))
