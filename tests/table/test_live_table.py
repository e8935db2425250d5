import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pokerlib import table
from pokerlib.table import Table, commands

FIXTURE = Path(__file__).parents[1] / "fixtures/table-v1.json"


def seated(*stacks, **options):
    t = Table(**{"small_blind": 10, "big_blind": 20, "seed": 1} | options)
    for seat, (id, stack) in enumerate(zip("abcd", stacks, strict=False)):
        t.sit(seat, id, id.upper(), stack)
    return t


def finish(t, action="call"):
    while t.state.playing:
        t.act(t.state.id_to_act, action)
    return t.state


def test_the_quick_start():
    t, events = Table(small_blind=10, big_blind=20), []
    t.sit(0, "p1", "Alice", 1000)
    t.sit(1, "p2", "Bob", 1000)
    t.sit(2, "p3", "Tom", 100)
    t.stand("p3")
    t.sit(2, "p4", "Charlie", 500)
    t.deal()
    stop = t.on(lambda action, old, new: events.append((action, old.street, new.street)))
    for id, action in [("p1", "fold"), ("p2", "call"), ("p4", "check")]:
        t.act(id, action)
    assert (t.state.pot, events[-1]) == (40, ("p2 cc 0", "preflop", "flop"))
    stop()
    for id, action in [("p2", "check"), ("p4", "bet 40"), ("p2", "call")]:
        t.act(id, action)
    assert (t.state.pot, t.state.street, len(events)) == (120, "turn", 3)
    assert t.view("p2").holes == (t.state.holes[0], ("??", "??"), ("??", "??"))


def test_an_all_in_runs_out_and_the_button_skips_busted_and_empty_seats():
    t = seated(1000, 1000, 1000)
    t.sit(7, "e", "E", 1000)
    buttons = []
    for _ in range(5):
        buttons.append(t.deal().button)
        finish(t, "fold")
    assert buttons == [0, 1, 2, 7, 0]
    t = seated(100, 30, 100, seed=3)
    t.deal()
    t.act("a", "fold")
    state = finish(t, "all-in")
    assert (len(state.board), state.seats[1].stack) == (5, 0)
    assert t.deal().button == 2
    assert (t.state.id_to_act, t.state.bets) == ("c", (20, 10))


def test_a_tournament_has_levels_and_no_rake():
    levels = [(10, 20), {"small_blind": 20, "big_blind": 40, "ante": 40}]
    t = seated(
        None,
        None,
        None,
        blind_structure=levels,
        initial_stack=1500,
        rake_percent=5,
        big_blind_ante=True,
    )
    t.next_level()
    assert (t.deal().stacks, t.blinds) == ((1480, 1420, 1500), (20, 40, 40))
    assert finish(t).rake == 0
    with pytest.raises(table.IllegalAction, match="no higher"):
        t.next_level()


def test_the_time_bank_and_timeouts():
    t = seated(1000, 1000, 1000, time_bank=15)
    t.deal()
    assert [t.use_time_bank("a"), t.use_time_bank("a"), t.can_use_time_bank("a")] == [10, 5, False]
    with pytest.raises(table.NotYourTurn):
        t.timeout("b")
    assert t.timeout("a").actions[-1] == "p3 f"
    t.act("b", "call")
    assert "p2 cc" in t.timeout("c").actions
    assert t.act("b", "bet 20").finished
    with pytest.raises(table.IllegalAction, match="two players"):
        t.deal()
    t.sit_in("a")
    assert t.deal().players == ("A", "B")


def test_standing_up_mid_hand_folds_in_turn_and_cashes_out():
    t = seated(1000, 1000, 1000)
    t.deal()
    t.stand("b")
    state = t.act("a", "fold")
    assert (state.finished, state.seats[1], state.cashed_out) == (True, None, (("b", 990),))


def test_undo_and_stale_versions():
    t = seated(1000, 1000, 1000)
    before = t.deal()
    t.act("a", commands.fold(t.state, "A"), version=before.version)
    assert t.undo()
    assert (t.state.hand, t.state.version) == (before.hand, before.version + 2)
    with pytest.raises(table.StaleState):
        t.act("a", "fold", version=before.version)
    assert not Table(1, 2).undo()


@pytest.mark.parametrize("action", ["p1 f", "d db AsKsQs", "check", "raise 21", "", "show", 5])
def test_a_refused_action_changes_nothing(action):
    t = seated(1000, 1000, 1000)
    before = t.deal()
    with pytest.raises(table.TableError):
        t.act("a", action)
    assert t.state is before


def test_random_sources():
    def holes(**source):
        return seated(100, 100, **{"seed": None} | source).deal().deck

    assert holes(seed=4) == holes(rng=random.Random(4)) == holes(rng=random.Random(4).random)
    assert holes() != holes() != holes(rng=random.SystemRandom())


def test_a_snapshot_resumes_in_another_process_and_later_hands_too():
    t = seated(1000, 400, 700, rake_percent=2.5)
    t.deal()
    t.act("a", "raise 60")
    code = """import sys; from pokerlib.table import Table
t = Table.restore(sys.stdin.read())
while t.state.playing: t.act(t.state.id_to_act, "call")
print(t.deal().deck, t.state.stacks)"""
    there = subprocess.check_output(
        [sys.executable, "-c", code], input=json.dumps(t.snapshot()), text=True
    )
    finish(t)
    assert there == f"{t.deal().deck} {t.state.stacks}\n"


def test_snapshot_version_1_stays_readable():
    t = Table.restore(FIXTURE.read_text())
    assert (t.state.id_to_act, t.state.legal) == ("b", (50, 100, 400))
    assert t.snapshot() == json.loads(FIXTURE.read_text())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1,', '"version": 2,', "not 2"),
        ("cbr 60", "cbr 70", "chips are not"),
        ('"stakes"', '"steaks"', "lacks 'stakes'"),
        ("{", "", "Cannot restore"),
    ],
)
def test_a_damaged_snapshot_is_refused(old, new, cause):
    with pytest.raises(table.ConfigError, match=cause):
        Table.restore(FIXTURE.read_text().replace(old, new))


class AnyPlay(RuleBasedStateMachine):
    @initialize(
        stacks=st.lists(st.integers(1, 300), min_size=2, max_size=4),
        ante=st.sampled_from([0, 3]),
        rake=st.sampled_from([0, 5]),
        seed=st.integers(0, 1000),
    )
    def open(self, stacks, ante, rake, seed):
        self.table = seated(*stacks, ante=ante, rake_percent=rake, seed=seed)
        self.chips = sum(stacks)
        self.table.deal()

    @precondition(lambda self: not self.table.state.playing)
    @rule()
    def deal(self):
        if (
            sum(
                bool(seat and seat.stack and not seat.sitting_out)
                for seat in self.table.state.seats
            )
            > 1
        ):
            self.chips -= self.table.state.rake
            self.table.deal()

    @precondition(lambda self: self.table.state.playing)
    @rule(action=st.sampled_from(["call", "call", "call", "fold", "all-in", "raise 55", "bet 25"]))
    def act(self, action):
        before = self.table.state
        try:
            self.table.act(before.id_to_act, action)
        except table.IllegalAction:
            assert self.table.state is before

    @rule()
    def restore(self):
        again = Table.restore(json.dumps(self.table.snapshot()))
        assert again.state == self.table.state
        self.table = again

    @invariant()
    def chips_are_conserved(self):
        state = self.table.state
        assert (
            sum(seat.stack for seat in state.seats if seat) + state.pot + state.rake == self.chips
        )

    @invariant()
    def nothing_leaks(self):
        state = self.table.state
        for viewer in (None, state.dealt[0][1]):
            own = state.holes[0] if viewer else ()
            secret = set(state.deck).difference(state.board, own, *state.shown)
            view = self.table.view(viewer)
            texts = [
                repr(view),
                repr(tuple(view.hand)),
                repr(tuple(pickle.loads(pickle.dumps(view)).hand)),
            ]
            texts += [self.table.history(kind, viewer) for kind in ("phh", "json", "pokerstars")]
            assert [card for card in secret if card in "".join(texts)] == []

    @precondition(lambda self: not self.table.state.playing)
    @invariant()
    def histories_read_back(self):
        for kind in ("phh", "json", "pokerstars"):
            (record,) = table.parse_hands(self.table.history(kind))
            assert (record.problem, record.state.stacks) == (None, self.table.state.stacks)


TestAnyPlay = AnyPlay.TestCase
TestAnyPlay.settings = settings(max_examples=40, stateful_step_count=25)
