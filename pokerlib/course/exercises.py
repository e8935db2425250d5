"""Exercises that check themselves. Whatever the answer, the reader gets a message.

A check is a function under `@exercise`. It reads the answer with the helpers below, then returns
a sentence on why it is right, or raises `Wrong` with a sentence on why it is not.
"""

import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import wraps
from typing import Any, Literal

from pokerlib._checks import is_symbolic
from pokerlib.course.theme import GOLD, INK, MUTED, PAPER, PURPLE
from pokerlib.course.words import to_html
from pokerlib.errors import PokerError, suggest

_LOOKS = {
    "right": ("✓ Right.", PURPLE),
    "wrong": ("✗ Not yet.", GOLD),
    "unanswered": ("Your turn.", MUTED),
}


class Wrong(Exception):
    """Raised by a check, with what is wrong and how to think about it."""


class _Unanswered(Exception):
    pass


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check says. It is true if the answer is right."""

    status: Literal["right", "wrong", "unanswered"]
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}"

    def _repr_html_(self) -> str:
        heading, colour = _LOOKS[self.status]
        return (
            f'<div class="pokerlib-{self.status} tex2jax_ignore mathjax_ignore" style="'
            f"background:{PAPER};color:{INK};border-left:5px solid {colour};padding:8px 12px;"
            f'max-width:740px"><b>{heading}</b> {to_html(self.message)}</div>'
        )


def exercise(check: Callable[..., str]) -> Callable[..., Verdict]:
    """Turn `check` into a function that always gives a Verdict."""

    @wraps(check)
    def judge(*answers: Any, **named: Any) -> Verdict:
        try:
            for answer in (*answers, *named.values()):
                _require(answer)
            return Verdict("right", check(*answers, **named))
        except _Unanswered:
            return Verdict("unanswered", "Replace the ... with your answer, and run the cell.")
        except (Wrong, PokerError) as error:
            return Verdict("wrong", str(error))
        except Exception as error:  # an answer of a shape that no check foresaw
            return Verdict(
                "wrong",
                "That is not the kind of answer the question asks for "
                f"({type(error).__name__}: {error}).",
            )

    return judge


def _require(answer: Any) -> None:
    if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
        raise _Unanswered
    if isinstance(answer, Mapping | list | tuple | set):
        for part in answer.values() if isinstance(answer, Mapping) else answer:
            if part is ... or isinstance(part, Mapping | list | tuple):
                _require(part)


def number(answer: Any) -> Fraction:
    """An answer such as 1/3, "1/3", 0.333, "0,333" or "33.3%", as a fraction."""
    _require(answer)
    try:
        if isinstance(answer, str):
            typed = re.sub(r"\s", "", answer).replace("−", "-")
            if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+", typed):
                typed = typed.replace(",", "")
            if len(typed) < 50 and not re.search(r"e[-+]?\d{3}", typed.lower()):
                value = Fraction(typed.removesuffix("%").replace(",", "."))
                return value / 100 if typed.endswith("%") else value
        elif not isinstance(answer, bool):
            # A float such as 1/3 stands for the simple fraction next to it.
            return Fraction(float(answer)).limit_denominator(10**9)
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise Wrong(f"{reprlib.repr(answer)} is not a number. Write one such as 1/3, 0.25 or '25%'.")


def probability(answer: Any) -> Fraction:
    """A number from 0 to 1."""
    p = number(answer)
    if not 0 <= p <= 1:
        raise Wrong(f"A probability lies between 0 and 1, and {float(p):g} does not.")
    return p


def close(answer: Any, target: Any, tolerance: float = 1e-3) -> bool:
    """Whether the number `answer` is `target`, allowing for three decimal places."""
    return abs(float(number(answer)) - float(target)) <= tolerance


def diagnose(answer: Any, slips: Mapping[Any, str], otherwise: str, tolerance: float = 1e-3) -> str:
    """What to say of a wrong number: the words for the first of `slips` that it is close to."""
    return next((why for slip, why in slips.items() if close(answer, slip, tolerance)), otherwise)


def one_of(answer: Any, options: Iterable[str]) -> str:
    """The option that `answer` names, in any letter case."""
    names = {option.lower(): option for option in options}
    if isinstance(answer, str) and (typed := " ".join(answer.lower().split())) in names:
        return names[typed]
    raise Wrong(f"{reprlib.repr(answer)} is not an option. {suggest(answer, names.values())}")


def same_formula(answer: Any, target: Any) -> bool:
    """Whether the sympy expression `answer` is `target`. Symbols are matched by name."""
    import sympy

    if isinstance(answer, str) and re.search(r"[^\W\d]", answer):
        raise Wrong("Write the formula without quotation marks, using the notebook's symbols.")
    given = sympy.nsimplify(answer if is_symbolic(answer) else number(answer), rational=True)
    known = {str(symbol): symbol for symbol in sympy.S(target).free_symbols}
    given = given.subs({s: known[str(s)] for s in given.free_symbols if str(s) in known})
    return bool(sympy.simplify(given - target) == 0)


def attempt(function: Any, *arguments: Any) -> Any:
    """What the reader's function returns. If it fails, the reader is told how."""
    if not callable(function):
        raise Wrong("Pass the function itself to the check: its name, with no brackets after it.")
    try:
        result = function(*arguments)
    except Exception as error:
        if "ellipsis" in str(error):  # a ... still stands in it
            raise _Unanswered from None
        call = f"{getattr(function, '__name__', 'f')}({', '.join(map(reprlib.repr, arguments))})"
        raise Wrong(f"{call} stopped with {type(error).__name__}: {error}") from None
    if result is None:
        raise Wrong("Your function gave back nothing. Does it end with a return line?")
    _require(result)
    return result
