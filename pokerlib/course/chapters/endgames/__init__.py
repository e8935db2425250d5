"""Notebook 12: Solving hold'em endgames."""

from pokerlib.course.chapters.endgames.checks import (
    check_better_half,
    check_blocker_bluff,
    check_bluffs,
    check_calling_range,
    check_price,
)
from pokerlib.course.chapters.endgames.figures import (
    bluff_counter,
    lock_explorer,
    ratio_chart,
    river_map,
    stack_charts,
    table,
)
from pokerlib.course.chapters.endgames.river import (
    BOARD,
    POLARISED,
    RULES,
    at_least,
    exploit,
    ratios,
)

__all__ = [
    "BOARD",
    "POLARISED",
    "RULES",
    "at_least",
    "bluff_counter",
    "check_better_half",
    "check_blocker_bluff",
    "check_bluffs",
    "check_calling_range",
    "check_price",
    "exploit",
    "lock_explorer",
    "ratio_chart",
    "ratios",
    "river_map",
    "stack_charts",
    "table",
]
