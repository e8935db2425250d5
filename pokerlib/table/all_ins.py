"""A hand in which four players are all in, for lessons and problems on side pots."""

from collections.abc import Sequence

from pokerlib.table import commands
from pokerlib.table.reducer import apply
from pokerlib.table.setup import new_hand
from pokerlib.table.state import State

NAMES = ["North", "East", "South", "West"]


def all_in_hand(stacks: Sequence[int], order: Sequence[int]) -> State:
    """Everyone is all in, with cards that rank the players in `order`, best first."""
    state = new_hand(stacks, [1, 2, 0, 0], players=NAMES, deck=["2c", "3d", "7h", "8s", "9c"])
    for player, rank in zip(order, "AKQJ", strict=True):
        state = apply(state, f"d dh p{player + 1} {rank}s{rank}h")
    while not state.finished:
        due = state.to_act
        move = commands.deal(state) if due is None else commands.all_in(state, due)
        state = apply(state, move or "")
    return state
