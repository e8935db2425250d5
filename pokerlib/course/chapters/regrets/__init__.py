"""Notebook 05: Regret matching."""

from pokerlib.course.chapters.regrets.checks import (
    check_counter,
    check_gain,
    check_next_mix,
    check_one_round,
    check_prizes,
)
from pokerlib.course.chapters.regrets.figures import (
    fixed_opponent,
    gain_chart,
    lopsided,
    play,
    triangle,
)
from pokerlib.course.chapters.regrets.throws import (
    THROWS,
    as_game,
    as_strategy,
    in_words,
    payoff_table,
)

__all__ = [
    "THROWS",
    "as_game",
    "as_strategy",
    "check_counter",
    "check_gain",
    "check_next_mix",
    "check_one_round",
    "check_prizes",
    "fixed_opponent",
    "gain_chart",
    "in_words",
    "lopsided",
    "payoff_table",
    "play",
    "triangle",
]
