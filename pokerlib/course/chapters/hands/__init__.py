"""Notebook 10: Hands and equity."""

from pokerlib.course.chapters.hands.checks import (
    check_blocked,
    check_circle,
    check_implied,
    check_short_deck,
    check_showdown,
)
from pokerlib.course.chapters.hands.figures import (
    BOARDS,
    blockers,
    counts_chart,
    ladder,
    painter,
    price,
    streets,
    table,
)

__all__ = [
    "BOARDS",
    "blockers",
    "check_blocked",
    "check_circle",
    "check_implied",
    "check_short_deck",
    "check_showdown",
    "counts_chart",
    "ladder",
    "painter",
    "price",
    "streets",
    "table",
]
