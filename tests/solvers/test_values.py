import itertools
import math
from fractions import Fraction

import pytest
import sympy
from hypothesis import assume, given

import pokerlib as pl
from pokerlib import kuhn
from tests.solvers.trees import games

GAME = kuhn.game()


def test_uniform_play_has_its_known_figures_as_fractions():
    gain = pl.best_reply_gain(GAME, pl.uniform(GAME))
    assert (type(gain), gain) == (Fraction, Fraction(11, 12))
    assert pl.expected_value(GAME, pl.uniform(GAME)) == (Fraction(1, 8), Fraction(-1, 8))


@given(games(constant_sum=False))
def test_a_best_reply_is_the_best_of_all_fixed_plans(game):
    own = {label: s.actions for label, s in game.infosets.items() if s.player == 0}
    assume(math.prod(map(len, own.values())) <= 200)
    uniform = pl.uniform(game)
    plans = [
        {label: {action: 1} for label, action in zip(own, actions, strict=True)}
        for actions in itertools.product(*own.values())
    ]
    reply = pl.best_reply(game, uniform, 0)
    assert reply.value == max(pl.expected_value(game, uniform | plan)[0] for plan in plans)
    assert reply.value == pl.expected_value(game, uniform | reply.strategy)[0]


@pytest.mark.parametrize("alpha", [Fraction(1, 10), 0.1])
def test_ties_take_the_first_action(alpha):
    reply = pl.best_reply(GAME, kuhn.equilibrium(alpha), 1).strategy
    assert reply["p2 Q bet"] == reply["p2 J pass"] == {"pass": 1, "bet": 0}
    assert sorted(reply) == sorted(label for label in GAME.infosets if label.startswith("p2"))


def test_a_best_reply_needs_only_the_other_players_rows():
    theirs = {label: row for label, row in pl.uniform(GAME).items() if label.startswith("p2")}
    assert pl.best_reply(GAME, theirs, 0).value == Fraction(1, 2)


@pytest.mark.parametrize(
    "function", [pl.expected_value, pl.best_reply_gain, lambda g, s: pl.best_reply(g, s, 0)]
)
@pytest.mark.parametrize(
    ("label", "row", "cause"),
    [
        ("p1 J", None, "missing the information set 'p1 J'"),
        ("p1 j", {"bet": 1}, "Unknown information set 'p1 j'. Did you mean 'p1 J'"),
        ("p1 J", {"pass": 1.5, "bet": -0.5}, "'bet' at 'p1 J' is negative"),
        ("p1 J", {"pass": math.nan, "bet": 1}, "'pass' at 'p1 J' is NaN"),
        ("p1 J", {"pass": "1/2", "bet": "1/2"}, "not a number"),
        ("p1 J", {"pass": 0.5, "bet": 0.4}, "'p1 J' sum to 0.9"),
        ("p1 J", {"pass": math.inf}, "sum to inf"),
        ("p1 J", {"pass": sympy.Symbol("x"), "bet": 1}, "sum to x"),
        ("p1 J", {"check": 1}, "Unknown action 'check'"),
        ("p1 J", [0.5, 0.5], "must map each action"),
    ],
)
def test_a_bad_strategy_is_refused_by_name(function, label, row, cause):
    strategy = {k: v for k, v in (pl.uniform(GAME) | {label: row}).items() if v is not None}
    with pytest.raises(pl.PokerError, match=cause):
        function(GAME, strategy)


def test_a_best_reply_refuses_symbols_and_absent_players():
    with pytest.raises(pl.PokerError, match="sympy symbols"):
        pl.best_reply(GAME, kuhn.equilibrium(sympy.Symbol("a")), 1)
    with pytest.raises(pl.PokerError, match=r"player must be .* from 0 to 1"):
        pl.best_reply(GAME, pl.uniform(GAME), 2)
