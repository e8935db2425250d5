from fractions import Fraction

import pytest
from hypothesis import given

import pokerlib as pl
from pokerlib import kuhn
from pokerlib.games import Decision, Game, Terminal
from pokerlib.solvers import linear_program
from tests.solvers.trees import games


def solved(game):
    value, strategy = pl.solve_exact(game)
    assert {type(p) for row in strategy.values() for p in row.values()} <= {Fraction}
    assert pl.best_reply_gain(game, strategy) == 0
    assert pl.expected_value(game, strategy)[0] == value
    return value


def matrix(rows):
    def reply(row):
        return Decision(1, "p2", ("l", "r"), tuple(Terminal((x, -x)) for x in row))

    return Game("matrix", 2, Decision(0, "p1", ("u", "d"), tuple(map(reply, rows))))


@pytest.mark.parametrize(
    ("cards", "value"), [(4, "-1/24"), (5, "-1/15"), (6, "-11/180"), (13, "-5/78")]
)
def test_bigger_decks(cards, value):
    assert solved(pl.load_game("kuhn_n", CARDS=cards)) == Fraction(value)


@pytest.mark.parametrize("b", [*map(Fraction, ["1/1000000007", "1/2", "1", "3/2", "2", "1000000"])])
def test_closed_forms_in_the_bet(b):
    short = b * max(0, 2 - b) / (6 * (b + 2))
    assert solved(pl.load_game("kuhn_n", BET=b)) == (-b * b / (6 * (b + 2)) if b < 1 else -short)
    assert solved(pl.load_game("half_street", BET=b)) == short
    assert solved(pl.load_game("clairvoyance", BET=b)) == b / (b + 2)


def test_leduc():
    assert float(solved(pl.load_game("leduc"))) == pytest.approx(-0.085606424078, abs=1e-12)


@given(games())
def test_random_trees_are_solved_to_a_gain_of_zero(game):
    assert isinstance(solved(game), Fraction)


def test_differences_too_small_for_floats_still_count():
    tiny = Fraction(1, 10**30)
    a, b, c, d = 1 + 2 * tiny, 1 - tiny, 0, 5
    assert solved(matrix([[a, b], [c, d]])) == (a * d - b * c) / (a + d - b - c)
    assert solved(matrix([[2, -1], [-1, 1]])) == Fraction(1, 5)


def test_pivots_alone_reach_the_answer(monkeypatch):
    def slacks(objective, columns, bounds):
        return set(range(len(columns), len(columns) + len(bounds)))

    monkeypatch.setattr(linear_program, "_float_basis", slacks)
    assert solved(kuhn.game()) == Fraction(-1, 18)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pl.load_game("kuhn3"), "two players, not 3"),
        (lambda: pl.load_game("liars_dice", SIDES=5), "too large"),
        (lambda: kuhn.game(bet=0.3), "ints or Fractions"),
        (lambda: "kuhn", "Expected a Game"),
        (
            lambda: Game(
                "g", 2, Decision(0, "p1", ("a", "b"), (Terminal((0, 0)), Terminal((1, 1))))
            ),
            "constant-sum",
        ),
    ],
)
def test_it_says_why_a_game_is_out_of_reach(make, cause):
    with pytest.raises(pl.PokerError, match=cause):
        pl.solve_exact(make())
