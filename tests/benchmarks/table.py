import random
import tempfile
from pathlib import Path

from pokerkit import Automation, NoLimitTexasHoldem

from pokerlib import table
from tests.benchmarks.timing import fresh, race
from tests.table.playing import play_out, random_move

STACKS, BLINDS = [1000] * 6, [5, 10, 0, 0, 0, 0]


def ours(count):
    rng = random.Random(0)
    return [play_out(table.new_hand(STACKS, BLINDS, seed=rng), rng) for _ in range(count)]


def theirs(count):
    rng = random.Random(0)
    for _ in range(count):
        state = NoLimitTexasHoldem.create_state(tuple(Automation), False, 0, BLINDS, 10, STACKS, 6)
        while state.status:
            move = random_move(
                rng,
                state.checking_or_calling_amount,
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            if move.startswith("cbr"):
                state.complete_bet_or_raise_to(int(move[4:]))
            else:
                state.fold() if move == "f" else state.check_or_call()


def measure():
    own, peer = race(lambda: ours(1000), lambda: theirs(100))
    own, peer = 1000 / own, 100 / peer
    result = f"{own:,.0f} hands a second, {own / peer:.1f} times PokerKit ({peer:.0f})"
    yield "Random six-handed play, audit on", result, "10 times"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        table.write_hands(ours(1000), path)
        thousand = path.read_text()
        for count in (10_000, 100_000):
            path.write_text(thousand * (count // 1000))
            work = f"assert sum(not r.problem for r in read_hands({str(path)!r})) == {count}"
            took, _, peak = fresh("from pokerlib.table import read_hands", work)
            yield f"Replaying {count:,} hands", f"{took:.0f} s, {peak:.0f} MB", "the same memory"
