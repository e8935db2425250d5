"""Notebook 01: Hidden cards."""

from pokerlib.course.chapters.hidden_cards.checks import (
    check_call_rate,
    check_entry,
    check_four_cards,
    check_hat_for_player_2,
    check_hat_without_bluffs,
)
from pokerlib.course.chapters.hidden_cards.figures import (
    hide_a_card,
    mix_two,
    pick_a_plan,
    relabelled,
    strike_out,
    survivors,
)

__all__ = [
    "check_call_rate",
    "check_entry",
    "check_four_cards",
    "check_hat_for_player_2",
    "check_hat_without_bluffs",
    "hide_a_card",
    "mix_two",
    "pick_a_plan",
    "relabelled",
    "strike_out",
    "survivors",
]
