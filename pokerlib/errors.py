"""Every refusal that pokerlib makes. A message names the cause, the place and the mend."""

from collections.abc import Iterable
from difflib import get_close_matches

__all__ = ["GameError", "InputError", "LimitError", "PokerError", "StrategyError"]


class PokerError(Exception):
    """The base of every refusal."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through the library.
        return [f"{type(self).__name__}: {self}"]


class InputError(PokerError, ValueError):
    """An argument or a file that cannot be used."""


class StrategyError(InputError):
    """A strategy that does not fit its game, or whose rows are not probabilities."""


class GameError(InputError):
    """A game that is inconsistent, or outside a solver's reach."""


class LimitError(GameError):
    """A game that is larger than a stated limit allows."""


def suggest(word: object, choices: Iterable[object]) -> str:
    """The mend for a name that is not one of `choices`: the nearest, or else a list of them."""
    names = {str(choice).lower(): str(choice) for choice in choices}
    near = get_close_matches(str(word).lower()[:80], names, n=1)
    if near:
        return f"Did you mean {names[near[0]]!r}?"
    if not names:
        return "There are none to choose from."
    shown = ", ".join(map(repr, list(names.values())[:12]))
    return f"Choose from {shown}{', ...' if len(names) > 12 else '.'}"
