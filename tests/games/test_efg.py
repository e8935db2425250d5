import json
from fractions import Fraction

import pytest
from hypothesis import given

import pokerlib as pl
from tests.solvers.trees import games

TEXT = """EFG 2 R "A \\"toll\\" game" { "Row" "Column" }
"A comment
of two lines"
c "" 1 "" { "x" .333333 "y" 0.666666 } 1 "toll" { 1/2 -1/2 }
p "" 1 1 "" { "" "" } 0
t "" 0
t "" 2 "win" { 2.5, -2.5 }
p "" 1 1 0
t "" 2
t "" 0
"""


def test_what_real_files_hold():
    game = pl.parse_game(TEXT)
    assert (game.name, list(game.infosets)) == ('A "toll" game', ["p1 1"])
    assert pl.solve_exact(game).value == Fraction(1, 2) + Fraction(2, 3) * Fraction(5, 2)


def test_gambits_own_games_have_their_values(shared):
    values = json.loads((shared / "reference/efg-values.json").read_text())
    assert len(values) > 20
    for name, value in values.items():
        path = shared / "corpus/efg" / name
        if value == "imperfect recall":
            with pytest.raises(pl.PokerError, match=r"line \d+: .*imperfect recall"):
                pl.load_game(path)
        else:
            assert pl.solve_exact(pl.load_game(path)).value == pytest.approx(value, abs=1e-9)


@given(game=games(players=3, constant_sum=False))
def test_a_written_game_reads_back_the_same(game, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "game.efg"
    pl.save_efg(game, path)
    assert pl.load_game(path).root == game.root


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.666666", "0.5", "line 4: The chances sum"),
        ("2.5,", "", "line 7: Give 2 payoffs"),
        ("2.5,", "1/0", "line 7: Expected a number"),
        ('t "" 2\n', 't "" 3\n', "line 9: Outcome 3 is new"),
        ('p "" 1 1 0', 'p "" 3 1 0', "line 8: There is no player 3"),
        ('p "" 1 1 0', 'p "" 1 1 "" { "a" } 0', "line 8: .* other actions"),
        ('t "" 2\nt "" 0\n', "", "cut off"),
        ('t "" 2\n', 't "" 2\nt "" 2\n', "line 11: The tree is complete"),
        ("EFG 2", "EFG 9", "not a Gambit"),
    ],
)
def test_a_fault_names_its_line(old, new, cause):
    with pytest.raises(pl.PokerError, match=cause):
        pl.parse_game(TEXT.replace(old, new))
