import math
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pokerlib as pl
from pokerlib.games import Chance, Terminal
from pokerlib.solvers import ALGORITHMS
from pokerlib.solvers.cfr import FullTree
from tests.solvers.trees import games

KUHN, LEDUC = pl.load_game("kuhn"), pl.load_game("leduc")

# Gains after 10, 100 and 1,000 iterations, from OpenSpiel 2.0.2.
REFERENCE = [
    (KUHN, "cfr", [0.1373975876343151, 0.016451954631830412, 0.0018752332939859229]),
    (KUHN, "cfr+", [0.06537418133668965, 0.002388808202223369, 0.00017473064504169855]),
    (KUHN, "lcfr", [0.042501461224331516, 0.002178054730106682]),
    (KUHN, "dcfr", [0.0455575678515272, 0.0033326839406504494, 0.00029300045623059656]),
    (LEDUC, "cfr", [1.777157966337538, 0.19143270600919524]),
    (LEDUC, "cfr+", [1.2208778031808132, 0.02683198994179567]),
    (LEDUC, "lcfr", [1.4421303114144937]),
    (LEDUC, "dcfr", [1.557604093992403]),
]


@pytest.mark.parametrize(("game", "algorithm", "gains"), REFERENCE)
def test_gains_match_openspiel(game, algorithm, gains):
    run = pl.solve(game, algorithm, iterations=10 ** len(gains))
    history = {row["iterations"]: row["gain"] for row in run.history}
    assert [history[10 ** (i + 1)] for i in range(len(gains))] == pytest.approx(gains, rel=1e-6)


def test_linear_cfr_at_a_thousand_iterations():
    # Rounding has grown to the sixth digit by now: OpenSpiel's own figure is 1.4e-6 away from
    # the one that 50-digit arithmetic gives.
    gain = pl.solve(KUHN, "lcfr", iterations=1000).gain
    assert gain == pytest.approx(0.00018705951882885818, rel=1e-6)
    assert gain == pytest.approx(0.00018705977212934988, rel=3e-6)


def test_the_average_converges_and_the_current_strategy_does_not():
    run = pl.solve(KUHN, "cfr", iterations=100)
    assert pl.best_reply_gain(KUHN, run.current) == pytest.approx(0.238270629)
    assert run.resume(iterations=900).value == pytest.approx(-0.055625032)


def plain_cfr(game, algorithm, iterations, alternating):
    """The textbook recursion, with each variant written out."""
    regrets, totals, guesses = (
        {label: [0.0] * len(s.actions) for label, s in game.infosets.items()} for _ in range(3)
    )

    def share(row):
        row = [x if x > 1e-12 else 0 for x in row]
        return [x / sum(row) if any(row) else 1 / len(row) for x in row]

    def walk(node, player, mine, theirs, policy, latest, reach):
        if isinstance(node, Terminal):
            return node.payoffs[player]
        own = not isinstance(node, Chance) and node.player == player
        odds = node.probabilities if isinstance(node, Chance) else policy[node.infoset]
        values = [
            walk(
                c,
                player,
                *((mine * p, theirs) if own else (mine, theirs * p)),
                policy,
                latest,
                reach,
            )
            for p, c in zip(odds, node.children, strict=True)
        ]
        value = sum(p * v for p, v in zip(odds, values, strict=True))
        if own:
            reach[node.infoset] = mine
            for i, v in enumerate(values):
                latest[node.infoset][i] += theirs * (v - value)
        return value

    for t in range(1, iterations + 1):
        for player in range(game.players):
            if alternating or player == 0:
                policy = {label: share(row) for label, row in guesses.items()}
            latest, reach = {label: [0.0] * len(row) for label, row in regrets.items()}, {}
            walk(game.root, player, 1, 1, policy, latest, reach)
            weight = {"cfr": 1, "cfr+": t, "lcfr": t, "dcfr": t * t, "pcfr+": t * t}[algorithm]
            for label in reach:
                for i, new in enumerate(latest[label]):
                    totals[label][i] += weight * reach[label] * policy[label][i]
                    r = regrets[label][i] + new
                    if algorithm.endswith("+"):
                        r = max(r, 0)
                    elif algorithm == "lcfr":
                        r *= t / (t + 1)
                    elif algorithm == "dcfr":
                        r *= t**1.5 / (t**1.5 + 1) if r >= 0 else 0.5
                    regrets[label][i] = r
                    guesses[label][i] = r + new if algorithm == "pcfr+" else r
    return {label: share(row) for label, row in totals.items()}


@pytest.mark.parametrize("algorithm", ALGORITHMS[:5])
@given(st.integers(1, 3).flatmap(lambda n: games(n, constant_sum=False)), st.booleans())
def test_the_array_core_is_the_plain_recursion(algorithm, game, alternating):
    run = pl.solve(game, algorithm, iterations=6, alternating=alternating)
    for label, row in plain_cfr(game, algorithm, 6, alternating).items():
        assert list(run.strategy[label].values()) == pytest.approx(row, abs=1e-9)
    assert run.gain == pytest.approx(pl.best_reply_gain(game, run.strategy), abs=1e-9)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_target_is_met_and_resuming_equals_not_stopping(algorithm):
    whole = pl.solve(KUHN, algorithm, target=0.02, seed=1)
    assert whole.converged
    assert pl.best_reply_gain(KUHN, whole.strategy) <= 0.02
    start = pl.solve(KUHN, algorithm, iterations=3, seed=1)
    assert start.resume(iterations=whole.iterations - 3).strategy == whole.strategy
    assert start.resume(target=0.02).history == whole.history


@pytest.mark.parametrize("algorithm", ["chance", "external"])
@pytest.mark.parametrize(("name", "gain"), [("kuhn3", 0.1), ("leduc", 1.2), ("rps", 0.1)])
def test_sampling_learns_other_games(algorithm, name, gain):
    assert pl.solve(pl.load_game(name), algorithm, iterations=3000, seed=2).gain < gain


def test_a_count_ends_a_run_short_of_its_target():
    run = pl.solve(KUHN, iterations=7, target=1e-9)
    assert (run.iterations, run.converged) == (7, False)


def test_an_interrupt_keeps_whole_iterations(monkeypatch):
    step = FullTree.step

    def interrupted(self):
        if self.iterations == 36:
            signal.raise_signal(signal.SIGINT)
        step(self)

    monkeypatch.setattr(FullTree, "step", interrupted)
    run = pl.solve(KUHN, iterations=1000)
    monkeypatch.undo()
    assert (run.iterations, run.interrupted) == (37, True)
    assert run.strategy == pl.solve(KUHN, iterations=37).strategy
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("algorithm", ["chance", "external"])
@pytest.mark.parametrize("name", ["kuhn", "kuhn3", "leduc", "rps", "clairvoyance"])
def test_many_seeds_equal_one_at_a_time(name, algorithm):
    game = pl.load_game(name)
    runs = pl.solve_many(game, algorithm, iterations=[5, 60], seeds=[4, 9])
    assert [(run.iterations, run.seed) for run in runs] == [(5, 4), (5, 9), (60, 4), (60, 9)]
    for run in runs:
        alone = pl.solve(game, algorithm, iterations=run.iterations, seed=run.seed)
        for label, row in alone.strategy.items():
            assert run.strategy[label] == pytest.approx(row, abs=1e-9)


@given(games())
def test_many_seeds_equal_one_at_a_time_on_any_tree(game):
    (run,) = pl.solve_many(game, iterations=8, seeds=1)
    assert run.gain == pytest.approx(pl.solve(game, "chance", iterations=8, seed=0).gain, abs=1e-9)


@pytest.mark.parametrize(
    "option", [{"iterations": -1}, {"target": 0}, {"target": math.nan}, {"seed": "x"}]
)
def test_bad_options_are_named(option):
    with pytest.raises(pl.PokerError, match=f"{next(iter(option))} must be"):
        pl.solve(KUHN, **option)
