import pyspiel

import pokerlib as pl
from tests.benchmarks.timing import fresh, seconds


def measure():
    leduc, kuhn = pl.load_game("leduc"), pl.load_game("kuhn")
    peer = pyspiel.CFRPlusSolver(pyspiel.load_game("leduc_poker"))
    theirs = seconds(peer.evaluate_and_update_policy, 100)
    ours = seconds(lambda: pl.solve(leduc, iterations=5000)) / 5000
    result = f"{ours * 1e6:.0f} µs, {theirs / ours:.0f} times OpenSpiel ({theirs * 1e3:.1f} ms)"
    yield "Leduc CFR+ iteration", result, "80 times"
    for name, work, goal in [
        ("Leduc to a gain of 1e-4", lambda: pl.solve(leduc, target=1e-4), "1 s"),
        ("Leduc loaded from YAML", lambda: pl.load_game("leduc"), "1 s"),
        ("Leduc solved exactly", lambda: pl.solve_exact(leduc), "5 s"),
    ]:
        yield name, f"{seconds(work):.2f} s", goal
    many = seconds(lambda: pl.solve_many(kuhn, iterations=100_000, seeds=200), 1)
    yield "200 sampled Kuhn runs of 100,000 iterations", f"{many:.1f} s", "8 s"
    for sides in (4, 5, 6):
        nodes = 1 + sides + sides**2 * (2 * 4**sides - 1)
        work = f"pl.solve(pl.load_game('liars_dice', SIDES={sides}), iterations=100)"
        took, _, peak = fresh("import pokerlib as pl; pl.load_game('rps')", work)
        name = f"`liars_dice`, {sides} sides, {nodes:,} nodes: load and 100 iterations"
        yield name, f"{took:.2f} s, {peak:.0f} MB", "1 GB"
