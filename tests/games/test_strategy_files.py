from fractions import Fraction
from pathlib import Path

import pytest
import sympy

import pokerlib as pl
from pokerlib import kuhn

FIXTURE = Path(__file__).parents[1] / "fixtures/strategy-v1.json"


def test_version_1_stays_readable():
    assert pl.load_strategy(FIXTURE, kuhn.game()) == kuhn.equilibrium(Fraction(1, 7))


@pytest.mark.parametrize("strategy", [kuhn.equilibrium(Fraction(1, 9)), kuhn.train(50, 1)])
def test_fractions_and_floats_come_back_intact(strategy, tmp_path):
    pl.save_strategy(strategy, tmp_path / "s.json")
    assert pl.load_strategy(tmp_path / "s.json") == strategy


def test_a_failed_save_leaves_the_old_file(tmp_path):
    (tmp_path / "s.json").write_text("old")
    with pytest.raises(pl.PokerError, match="symbol"):
        pl.save_strategy(kuhn.equilibrium(sympy.Symbol("a")), tmp_path / "s.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "not 2. Upgrade"),
        ('"version": 1,', '"version": 1', "line 4: not valid JSON"),
        ("pokerlib-strategy", "other", '"format"'),
        ('"1/7"', '"1/0"', "not a number"),
        ('"1/7"', '"2/7"', "sum to 8/7"),
        ('"p1 Q"', '"p1 J"', "twice"),
        ('"p1 Q"', '"p1 A"', "Unknown information set"),
    ],
)
def test_a_damaged_file_is_refused(old, new, cause, tmp_path):
    (tmp_path / "s.json").write_text(FIXTURE.read_text().replace(old, new))
    with pytest.raises(pl.PokerError, match=rf"s\.json.*{cause}"):
        pl.load_strategy(tmp_path / "s.json", kuhn.game())


def test_a_strategy_shows_as_a_table_in_which_labels_stay_text():
    html = pl.StrategyTable({"p1 <b>": {"bet": Fraction(1, 3), "pass": 2 / 3}})._repr_html_()
    assert "p1 &lt;b&gt;" in html
    assert ">1/3<" in html
    assert ">0.6667<" in html
