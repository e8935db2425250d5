"""Notebook 11: At the table."""

from pokerlib.course.chapters.at_the_table.checks import (
    check_adjusted,
    check_beaten_but_ahead,
    check_deals,
    check_least_raise,
    check_most_won,
)
from pokerlib.course.chapters.at_the_table.figures import (
    SAMPLE,
    replay,
    seats,
    short_all_in,
    side_pots,
    winnings,
)
from pokerlib.table.all_ins import NAMES

__all__ = [
    "NAMES",
    "SAMPLE",
    "check_adjusted",
    "check_beaten_but_ahead",
    "check_deals",
    "check_least_raise",
    "check_most_won",
    "replay",
    "seats",
    "short_all_in",
    "side_pots",
    "winnings",
]
