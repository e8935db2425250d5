"""Random hands with uneven stacks, action by action beside PokerKit."""

import random
import warnings
from collections import Counter

import pytest

from pokerlib import table
from pokerlib.table import commands
from tests.table.playing import play_out, random_move, random_stakes


def peer_state(stakes):
    from pokerkit import Automation, Mode, NoLimitTexasHoldem

    manual = {"HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING"}
    return NoLimitTexasHoldem.create_state(
        tuple(step for step in Automation if step.name not in manual),
        stakes["ante_trimming_status"],
        stakes["antes"],
        stakes["blinds_or_straddles"],
        stakes["min_bet"],
        stakes["starting_stacks"],
        len(stakes["antes"]),
        mode=Mode.TOURNAMENT,
    )


def odd_chips(state):
    """How far the two may differ: PokerKit gives all of a pot's odd chips to one winner."""
    winners = [sum(map(bool, award)) for award in state.result.awards]
    return sum(count - 1 for count in winners)


def compare(seed, differences):
    rng = random.Random(seed)
    stakes = random_stakes(rng)
    ours, theirs = table.new_hand(**stakes, seed=seed), peer_state(stakes)
    while not ours.finished:
        if (player := ours.to_act) is None:
            action = commands.deal(ours)
            if action.startswith("d dh"):
                theirs.deal_hole(action[-4:])
            elif action.startswith("d db"):
                theirs.burn_card("??")
                theirs.deal_board(action[5:])
            ours = table.apply(ours, action)
            continue
        to_call, least, most = ours.legal
        assert (player, to_call) == (theirs.actor_index, theirs.checking_or_calling_amount)
        assert (list(ours.stacks), list(ours.bets)) == (theirs.stacks, theirs.bets)
        peer = (
            theirs.min_completion_betting_or_raising_to_amount,
            theirs.max_completion_betting_or_raising_to_amount,
        )
        if (least, most) != peer:
            # Both ways, it must be about whether short all-ins have reopened the betting.
            assert ours.acted_at[player] >= 0
            assert None in (least, peer[0])
            assert any(not ours.stacks[p] and ours.bets[p] == max(ours.bets) for p in ours.in_hand)
            if least is None:  # only where no full bet or raise has been made on the street
                assert theirs.completion_betting_or_raising_amount < stakes["min_bet"]
            differences["we reopen" if least else "PokerKit reopens"] += 1
            least = None
        move = random_move(rng, to_call, least, most)
        ours = table.apply(ours, f"p{player + 1} {move}")
        if move.startswith("cbr"):
            theirs.complete_bet_or_raise_to(int(move[4:]))
        else:
            theirs.fold() if move == "f" else theirs.check_or_call()
    assert not theirs.status
    if list(ours.stacks) != theirs.stacks:
        assert list(ours.stacks) == pytest.approx(theirs.stacks, abs=odd_chips(ours))
        differences["odd chips"] += 1


@pytest.mark.parametrize(
    "hands",
    [
        pytest.param(1500, marks=pytest.mark.peer),
        pytest.param(100_000, marks=pytest.mark.exhaustive),
    ],
)
def test_no_unexplained_difference(hands, capsys):
    differences = Counter()
    for seed in range(hands):
        try:
            compare(seed, differences)
        except AssertionError as error:
            error.add_note(f"seed {seed}")
            raise
    with capsys.disabled():
        print(f"\n{hands:,} hands: {dict(differences)}")


@pytest.mark.peer
def test_pokerkit_replays_our_phh_to_the_same_stacks():
    from pokerkit import HandHistory

    for seed in range(400):
        rng = random.Random(seed)
        state = table.new_hand(**random_stakes(rng), seed=seed)
        state = play_out(table.apply(state, commands.message(state, 0, "gl # 'all'\n\"")), rng)
        state = table.apply(state, commands.show(state, 1, [0]))
        for seen in (state, table.view(state)):
            with warnings.catch_warnings(action="ignore"):
                *_, theirs = HandHistory.loads(table.format_hand(seen, "phh"))
            assert theirs.stacks == pytest.approx(list(state.stacks), abs=odd_chips(state)), seed
