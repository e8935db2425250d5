"""Notebook 03: Kuhn poker solved."""

from pokerlib.course.chapters.kuhn_solved.checks import (
    check_equilibrium,
    check_floor_formula,
    check_gain,
    check_impostor,
    check_small_bet,
)
from pokerlib.course.chapters.kuhn_solved.figures import chase, family, floor_and_ceiling, match_up
from pokerlib.course.chapters.kuhn_solved.guarantees import locked

__all__ = [
    "chase",
    "check_equilibrium",
    "check_floor_formula",
    "check_gain",
    "check_impostor",
    "check_small_bet",
    "family",
    "floor_and_ceiling",
    "locked",
    "match_up",
]
