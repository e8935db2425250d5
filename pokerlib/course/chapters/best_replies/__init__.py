"""Notebook 02: Best replies."""

from pokerlib.course.chapters.best_replies.checks import (
    check_impostor,
    check_jack_chance,
    check_plan,
    check_pot_odds,
    check_price,
)
from pokerlib.course.chapters.best_replies.figures import (
    backwards,
    counted_deals,
    leak_finder,
    pot_odds,
    value_against_gain,
)

__all__ = [
    "backwards",
    "check_impostor",
    "check_jack_chance",
    "check_plan",
    "check_pot_odds",
    "check_price",
    "counted_deals",
    "leak_finder",
    "pot_odds",
    "value_against_gain",
]
