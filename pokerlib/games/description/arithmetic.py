"""What an expression may do, and the meter that keeps it small.

Lists are tuples here, so that no value can change once it is made.
"""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any

from pokerlib.games.numbers import MAX_BITS, simplest, too_large

MAX_ITEMS = 5000  # in one value, counting the characters of text and the items of inner lists
MAX_DEPTH = 20  # of lists within lists


class Fault(Exception):
    """What is wrong with an expression. The caller adds the file and the line."""


class Excess(Fault):
    """A limit was passed."""


class Shuffled(tuple[Any, ...]):
    """The cards of a shuffled zone. They have no order to look into."""

    def __getitem__(self, index: Any) -> Any:
        if len(set(self)) > 1:
            raise Fault("A shuffled zone has no first card. Draw one into another zone to see it.")
        return super().__getitem__(index)


def show(value: Any) -> str:
    """A value as a description would write it."""
    return f"[{', '.join(map(show, value))}]" if isinstance(value, tuple) else str(value)


class Meter:
    """Counts work against an allowance, and offers the operations that charge to it."""

    def __init__(self, allowance: int) -> None:
        self.left = allowance

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Excess("It takes more work than the limit allows. Use shorter lists or loops.")

    def sized(self, value: Any) -> Any:
        """`value`, once it is known to be within the limits and has been paid for."""
        kind = type(value)
        if kind is int or kind is Fraction:
            if too_large(value):
                raise Excess(f"A number passed the limit of {MAX_BITS} bits.")
            return value if kind is int else simplest(value)
        size, level = 0, [value]
        for _ in range(MAX_DEPTH):
            inner: list[Any] = []
            for item in level:
                if isinstance(item, (tuple, str, dict)):
                    size += len(item)
                    if size > MAX_ITEMS:
                        raise Excess(f"A value passed the limit of {MAX_ITEMS:,} items.")
                    if not isinstance(item, str):
                        inner += item if isinstance(item, tuple) else [*item, *item.values()]
            if not (level := inner):
                self.spend(size)
                return value
        raise Excess(f"Lists nest deeper than the limit of {MAX_DEPTH}.")

    def each(self, items: Any, cost: int) -> Any:
        """`items`, paid for at `cost` apiece before a comprehension runs over them."""
        self.spend(len(items) * cost)
        return items

    def add(self, a: Any, b: Any) -> Any:
        if isinstance(a, tuple) != isinstance(b, tuple):
            raise Fault("A list adds only to another list. Write it as `items + [item]`.")
        return self.sized(a + b)

    def multiply(self, a: Any, b: Any) -> Any:
        for items, count in (a, b), (b, a):
            if isinstance(items, (tuple, str)) and len(items) * count > MAX_ITEMS:
                raise Excess(f"A value passed the limit of {MAX_ITEMS:,} items.")
        return self.sized(a * b)

    def power(self, a: Any, b: Any) -> Any:
        if not isinstance(b, int):
            raise Fault("A power must be a whole number, so that the result is exact.")
        if abs(b) > MAX_BITS:
            raise Excess(f"A number passed the limit of {MAX_BITS} bits.")
        return self.sized(_exact(a) ** b)

    def operations(self) -> dict[str, Callable[..., Any]]:
        """What the compiled form of an expression calls, by its syntax tree's names."""
        return {
            "Add": self.add,
            "Sub": lambda a, b: self.sized(a - b),
            "Mult": self.multiply,
            "Div": lambda a, b: self.sized(_exact(a) / b),
            "FloorDiv": lambda a, b: self.sized(a // b),
            "Mod": lambda a, b: self.sized((a if type(a) is int else _exact(a)) % b),
            "Pow": self.power,
            "count": lambda items, item: items.count(item),
            "index": lambda items, item: items.index(item),
            "sized": self.sized,
            "each": self.each,
            "tuple": tuple,
        }

    def functions(self) -> dict[str, Callable[..., Any]]:
        """What an expression can call by name."""

        def listed(function: Callable[..., Iterable[Any]]) -> Callable[..., Any]:
            return lambda *arguments: self.sized(tuple(function(*arguments)))

        return {
            **{f.__name__: f for f in (abs, all, any, bool, len, max, min)},
            **{f.__name__: listed(f) for f in (enumerate, list, reversed, sorted, zip)},
            "int": lambda value: self.sized(int(value)),
            "range": listed(lambda *ends: range(*ends)[: MAX_ITEMS + 1]),
            "set": listed(dict.fromkeys),
            "str": lambda value: self.sized(show(value)),
            "sum": lambda items, start=0: reduce(self.add, items, start),
        }


def _exact(number: Any) -> Fraction:
    return Fraction(operator.pos(number))  # the plus sign refuses text, which Fraction would parse
