"""Remake data/sample-hands.phhs: four copies of one simple program play each other."""

import random
from collections.abc import Iterator
from itertools import islice

from pokerlib._files import DATA
from pokerlib.holdem import Card
from pokerlib.table import State, apply, commands, new_hand, write_hands

NAMES = ["North", "East", "South", "West"]
SEED, HANDS = 11, 1000


def liking(state: State, player: int) -> int:
    """0 for a hand to give up, 1 for one to call with, and 2 for one to bet."""
    hole, board = ([Card(name) for name in names] for names in (state.holes[player], state.board))
    low, high = sorted(card.rank for card in hole)
    if not board:
        points = low + high + 13 * (low == high) + 2 * (hole[0].suit == hole[1].suit)
        return (points >= 16) + (points >= 22)
    ranks = [card.rank for card in board]
    paired = [rank for rank in (low, high) if rank in ranks or low == high]
    suited = max(sum(card.suit == own.suit for card in hole + board) for own in hole)
    if max(ranks) <= max(paired, default=-1) or suited >= (4 if len(board) < 5 else 5):
        return 2
    return int(bool(paired))


def move(state: State, player: int, rng: random.Random) -> str:
    """Raise the size of the pot with a good hand, and now and then as a bluff."""
    assert state.legal
    to_call, least, most = state.legal
    keen = liking(state, player)
    if least and most and (keen == 2 or (to_call <= 2 and rng.random() < 0.15)):
        return f"cbr {min(most, max(least, max(state.bets) + state.pot + to_call))}"
    return "cc" if keen == 2 or not to_call or (keen and 3 * to_call <= state.pot + 4) else "f"


def deal() -> Iterator[State]:
    """Hands without end. The button moves round, and each hand has fresh stacks."""
    rng, names = random.Random(SEED), NAMES
    while True:
        stacks = [30 + int(91 * rng.random()) for _ in names]
        state = new_hand(stacks, [1, 2, 0, 0], seed=rng, players=names, rake_percent=5, rake_cap=3)
        while not state.finished:
            if (player := state.to_act) is None:
                state = apply(state, commands.deal(state) or "")
            else:
                state = apply(state, f"p{player + 1} {move(state, player, rng)}")
        yield state
        names = names[1:] + names[:1]


if __name__ == "__main__":
    write_hands(islice(deal(), HANDS), DATA / "sample-hands.phhs")
