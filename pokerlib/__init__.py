"""Game theory through poker: the library beneath the notebooks."""

from pokerlib.errors import PokerError
from pokerlib.games import Game, uniform
from pokerlib.solvers import (
    best_reply,
    best_reply_gain,
    expected_value,
    solve,
    solve_exact,
    solve_many,
)

__all__ = [
    "Game",
    "PokerError",
    "best_reply",
    "best_reply_gain",
    "expected_value",
    "solve",
    "solve_exact",
    "solve_many",
    "uniform",
]
