"""`solve_many`: the same sampled run for many seeds, side by side in one array."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from math import prod
from typing import NamedTuple

import numpy as np

from pokerlib._checks import whole
from pokerlib._display import progress_bar
from pokerlib.errors import InputError
from pokerlib.games.strategy import StrategyTable
from pokerlib.games.tree import Chance, Game, Node, Terminal, check_game
from pokerlib.solvers.regret import RULES, Array, update
from pokerlib.solvers.runs import SAMPLED, check_algorithm
from pokerlib.solvers.sampling import Sampled, most_draws, pick
from pokerlib.solvers.sequence_form import SequenceForm

# Side by side, each iteration covers the whole tree; past these sizes one seed at a time is faster.
MOST_NODES = 1000
MOST_DEALS = 500
BLOCK = 1000  # iterations whose deals are drawn together


class Run(NamedTuple):
    """One seed's average strategy after some iterations, its gain and player 1's value."""

    seed: int
    iterations: int
    strategy: StrategyTable
    gain: float
    value: float


def solve_many(
    game: Game,
    algorithm: str = "chance",
    *,
    iterations: int | Iterable[int],
    seeds: int | Iterable[int],
    progress: bool = True,
) -> list[Run]:
    """Run `solve(game, algorithm, seed=seed)` for each seed; `seeds=200` means 0 to 199.

    `iterations` may list several stopping points: the result has a Run for each seed at each.
    """
    check_game(game)
    check_algorithm(algorithm, SAMPLED)
    listed = iterations if isinstance(iterations, Iterable) else [iterations]
    stops = sorted({whole("iterations", stop) for stop in listed})
    seeds = seeds if isinstance(seeds, Iterable) else range(whole("seeds", seeds, 1, 100_000))
    seeds = [whole("seed", seed) for seed in seeds]
    if not (seeds and stops):
        raise InputError("Give at least one seed and one count of iterations.")
    form, external = SequenceForm(game), algorithm == "external"
    batch: _SideBySide | _OneByOne
    if external or sum(1 for _ in game.nodes()) > MOST_NODES or _deal_count(game) > MOST_DEALS:
        batch = _OneByOne([Sampled(form, external, external, seed) for seed in seeds])
    else:
        batch = _SideBySide(form, seeds)
    runs, done = [], 0
    with progress_bar(stops[-1], "it", progress) as bar:
        for stop in stops:
            while done < stop:
                count = min(BLOCK, stop - done)
                batch.advance(count)
                bar.update(count)
                done += count
            for seed, policies in zip(seeds, batch.averages(), strict=True):
                runs.append(Run(seed, stop, form.strategy(policies), *form.measure(policies)))
    return runs


class _OneByOne(NamedTuple):
    learners: list[Sampled]

    def advance(self, count: int) -> None:
        for learner, _ in product(self.learners, range(count)):
            learner.step()

    def averages(self) -> Iterator[list[Array]]:
        return (learner.average() for learner in self.learners)


def _cuts(game: Game) -> list[Array]:
    """For each of an iteration's draws, the values at which some chance outcome changes."""
    cuts: list[set[float]] = [set() for _ in range(most_draws(game.root, False))]

    def walk(node: Node, drawn: int) -> None:
        if isinstance(node, Chance):
            cuts[drawn].update(map(float, accumulate(node.probabilities[:-1])))
        for child in () if isinstance(node, Terminal) else node.children:
            walk(child, drawn + isinstance(node, Chance))

    walk(game.root, 0)
    return [np.array(sorted(points)) for points in cuts]


def _deal_count(game: Game) -> int:
    return prod(len(points) + 1 for points in _cuts(game))


class _SideBySide:
    """Chance sampling on arrays of shape (move, seed), with all the players' moves stacked.

    A *term* is one player's payoff after one combination of everybody's last moves.
    """

    def __init__(self, form: SequenceForm, seeds: list[int]) -> None:
        self.form, self.cuts = form, _cuts(form.game)
        self.randoms = [np.random.default_rng(seed) for seed in seeds]
        self.starts = [0, *accumulate(moves.size for moves in form.moves)]
        pairs = list(zip(self.starts, form.moves, strict=False))
        owner = np.concatenate([start + moves.owner for start, moves in pairs])
        parent = np.concatenate([start + moves.parent for start, moves in pairs])
        size = len(parent)
        self.siblings = (owner[:, None] == owner).astype(float)  # (move, move)
        self.uniform = 1 / self.siblings.sum(axis=1, keepdims=True)
        self.levels = []  # after the first: their moves, those moves' parents, and a sum into them
        for depth in range(1, max(len(moves.levels) for moves in form.moves)):
            levels = [(start, m.levels[depth]) for start, m in pairs if depth < len(m.levels)]
            moves = np.concatenate([start + np.r_[level] for start, level in levels])
            self.levels.append((moves, parent[moves], np.eye(size)[:, parent[moves]]))

        last = np.array(form.last).T + self.starts[:-1]  # (leaf, player)
        self.leaf = {tuple(row): i for i, row in enumerate(last.tolist())}
        self.into = np.eye(size)[:, last.T.ravel()]  # (move, term)
        self.others = [np.roll(last, k, axis=1).T.ravel() for k in range(1, form.game.players)]
        middles = [(np.r_[0, points] + np.r_[points, 1]) / 2 for points in self.cuts]
        # (deal, term and then move): what each term pays, and how often each move is met
        self.deals = np.array([self._deal(draws) for draws in product(*middles)])
        self.regrets, self.played = np.zeros((2, size, len(seeds)))
        self.policy = self.uniform.repeat(len(seeds), axis=1)

    def _deal(self, draws: tuple[float, ...]) -> Array:
        payoffs, visits = (
            np.zeros((len(self.form.moves), len(self.leaf))),
            np.zeros(self.starts[-1]),
        )

        def walk(node: Node, drawn: int, last: tuple[int, ...]) -> None:
            if isinstance(node, Terminal):
                payoffs[:, self.leaf[last]] += np.array(node.payoffs, float)
            elif isinstance(node, Chance):
                walk(node.children[pick(node.probabilities, draws[drawn])], drawn + 1, last)
            else:
                p = node.player
                first = self.starts[p] + self.form.moves[p].first[node.infoset]
                for move, child in enumerate(node.children, first):
                    visits[move] += 1
                    walk(child, drawn, (*last[:p], move, *last[p + 1 :]))

        walk(self.form.game.root, 0, tuple(self.starts[:-1]))
        return np.concatenate([payoffs.ravel(), visits])

    def advance(self, count: int) -> None:
        draws = np.array([random.random((count, len(self.cuts))) for random in self.randoms]).T
        dealt = np.zeros((count, len(self.randoms)), int)  # (iteration, seed)
        for points, draw in zip(self.cuts, draws, strict=True):
            dealt = dealt * (len(points) + 1) + np.searchsorted(points, draw, side="right")
        terms, by_deal = self.into.shape[1], self.deals.T.copy()
        for deal in dealt:
            table = by_deal.take(deal, axis=1, mode="clip")
            won, visits, policy = table[:terms], table[terms:], self.policy
            plan = policy.copy()
            for moves, parents, _ in self.levels:
                plan[moves] *= plan.take(parents, axis=0)
            for other in self.others:
                won *= plan.take(other, axis=0)
            worth = self.into @ won
            for moves, _, up in reversed(self.levels):
                worth += up @ (policy * worth).take(moves, axis=0)
            worth -= self.siblings @ (policy * worth)
            self.played += visits * plan
            weights = update(RULES["cfr"], self.regrets, worth, 1, self.form.noise)
            totals = self.siblings @ weights
            idle = totals == 0
            self.policy = weights / (totals + idle) + idle * self.uniform

    def averages(self) -> Iterator[list[Array]]:
        return (self.form.policies(np.split(seed, self.starts[1:-1])) for seed in self.played.T)
