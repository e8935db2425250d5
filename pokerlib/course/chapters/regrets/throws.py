"""Rock-paper-scissors as a table of payoffs, and in the form that the solvers take."""

from typing import Any, TypeAlias

import numpy as np

from pokerlib.games import Decision, Game, Strategy, Terminal

Array: TypeAlias = Any  # a numpy array, of floats or of exact numbers

THROWS = ("rock", "paper", "scissors")


def payoff_table(rock: Any = 1, paper: Any = 1, scissors: Any = 1) -> Array:
    """What the row's throw wins from the column's, given the prize for a win with each throw."""
    return np.array([[0, -paper, rock], [paper, 0, -scissors], [-rock, scissors, 0]])


RPS = payoff_table()


def as_game(payoffs: Array) -> Game:
    """A table of payoffs as a tree, in which player 2 throws without seeing player 1's throw."""
    rows = [tuple(Terminal((won, -won)) for won in row) for row in payoffs.tolist()]
    replies = tuple(Decision(1, "p2", THROWS, row) for row in rows)
    return Game("rock-paper-scissors", 2, Decision(0, "p1", THROWS, replies))


def as_strategy(*mixes: Array) -> Strategy:
    """Player 1's mix and then player 2's, in the form that the solvers take."""
    rows = [dict(zip(THROWS, np.array(mix).tolist(), strict=True)) for mix in mixes]
    return {f"p{seat}": row for seat, row in enumerate(rows, 1)}


def in_words(mix: Array) -> str:
    """A mix as percentages."""
    return ", ".join(f"{throw} {float(p):.0%}" for throw, p in zip(THROWS, mix, strict=True))
