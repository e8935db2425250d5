"""Game theory through poker: the library beneath the notebooks."""

from pokerlib.errors import PokerError
from pokerlib.games import (
    Game,
    StrategyTable,
    load_game,
    load_strategy,
    parse_game,
    save_efg,
    save_strategy,
    uniform,
)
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
    "StrategyTable",
    "best_reply",
    "best_reply_gain",
    "expected_value",
    "load_game",
    "load_strategy",
    "parse_game",
    "save_efg",
    "save_strategy",
    "solve",
    "solve_exact",
    "solve_many",
    "uniform",
]
