"""The chapter's four players, and a hand in which they are all in."""

from collections.abc import Sequence

from pokerlib.table import State, apply, commands, new_hand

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
