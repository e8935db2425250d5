from functools import reduce
from itertools import combinations

import numpy as np
import pytest

from pokerlib.errors import InputError
from pokerlib.table import apply, commands, format_hand, new_hand, parse_hands, view
from pokerlib.table.actions import NAMES
from pokerlib.table.luck import adjusted_net, before_run_out

DEALT = "d dh p1 AsJs, d dh p2 7d7c, d dh p3 9c3d, d dh p4 KhQh, p3 f, p4 cc, p1 cc, p2 cc"
ALL_IN = f"{DEALT}, d db Jh7h2c, p1 cbr 150, p2 cc, p4 cc"
SHOWN = f"{ALL_IN}, p1 sm -, p2 sm -, p4 sm -"


def play(actions, stacks=(200, 36, 200, 120), **stakes):
    start = new_hand(stacks, [1, 2, *[0] * 8][: len(stacks)], seed=1, **stakes)
    return reduce(apply, actions.split(", "), start)


def finish(state):
    while not state.finished:
        due = state.to_act
        state = apply(state, commands.deal(state) if due is None else commands.all_in(state, due))
    return state


@pytest.mark.parametrize("rake", [0, 5])
def test_it_is_the_mean_of_what_the_table_pays_on_every_run_out(rake):
    state = play(SHOWN, rake_percent=rake)
    public = view(state)
    unseen = [card for card in NAMES if card not in sum(public.holes, public.board)]
    paid = [
        apply(apply(public, f"d db {turn}"), f"d db {river}").net
        for turn, river in combinations(unseen, 2)
    ]
    end = finish(state)
    assert adjusted_net(end) == pytest.approx(np.mean(paid, axis=0))
    assert sum(adjusted_net(end)) == pytest.approx(-end.rake)
    assert adjusted_net(end) != end.net


def test_neither_the_run_out_nor_their_number_matters():
    once = adjusted_net(finish(play(SHOWN)))
    assert adjusted_net(play(f"{SHOWN}, d db 3h, d db 5c")) == pytest.approx(once)
    assert adjusted_net(finish(play(SHOWN, runs=2))) == pytest.approx(once)


def test_aces_against_kings_before_the_flop():
    end = finish(play("d dh p1 AsAh, d dh p2 KsKh", (100, 300)))
    assert before_run_out(end).board == ()
    assert adjusted_net(end) == pytest.approx((65.27, -65.27), abs=0.01)


def test_a_tie_is_shared():
    end = finish(play("d dh p1 AsKh, d dh p2 AhKs", (100, 100)))
    assert adjusted_net(end) == pytest.approx((0, 0))


@pytest.mark.parametrize(
    "actions",
    [
        f"{DEALT}, d db Jh7h2c, p1 cbr 150, p2 f, p4 f",
        f"{DEALT}, d db Jh7h2c, p1 cbr 34, p2 cc, p4 cc, d db 4s, p1 cc, p4 cc, d db Kd",
    ],
)
def test_a_hand_that_was_bet_to_its_end_stays_as_paid(actions):
    end = finish(play(actions))
    assert before_run_out(end) is None
    assert adjusted_net(end) == end.net


def test_only_the_pot_whose_cards_are_known_is_adjusted():
    hidden = ALL_IN.replace("7d7c", "????").replace("p1 cbr 150", "p1 cbr 34")
    turn = "d db 4s, p1 cbr 150, p4 cc, p1 sm -, p4 sm -, d db Kd, d win p2 p4 p1"
    side = 168 * 15 / 44  # West's nine hearts, three kings and three queens
    assert adjusted_net(play(f"{hidden}, {turn}")) == pytest.approx((48 - side, 72, 0, side - 120))


def test_a_muck_counts_only_if_it_came_before_the_cards():
    late = play(f"{ALL_IN}, p2 sm -, p4 sm -, d db 4s, d db Kd, p1 sm")
    assert adjusted_net(late) == pytest.approx(adjusted_net(finish(play(SHOWN))))
    assert adjusted_net(finish(play(f"{ALL_IN}, p1 sm")))[0] == -120


def test_ten_all_in_together_stay_as_paid():
    end = finish(new_hand([50] * 10, [1, 2, *[0] * 8], seed=1))
    assert adjusted_net(end) == end.net


@pytest.mark.parametrize("format", ["phh", "json", "pokerstars"])
def test_it_survives_a_history(format):
    end = finish(play(SHOWN, rake_percent=5))
    (record,) = parse_hands(format_hand(end, format))
    money = [chips * float(record.unit) for chips in adjusted_net(record.state)]
    assert money == pytest.approx(adjusted_net(end))


def test_an_unfinished_hand_is_refused():
    with pytest.raises(InputError, match="finished"):
        adjusted_net(play(DEALT))
