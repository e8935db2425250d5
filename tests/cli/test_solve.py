import json
from fractions import Fraction

import pytest


def test_exact_results_print_as_fractions(pokerlib):
    result = json.loads(pokerlib("solve", "kuhn_n", "--exact", "--set", "BET=1/2", "--json").stdout)
    assert list(result) == ["value", "gain", "iterations", "strategy"]
    assert (result["value"], result["gain"]) == ("-1/60", "0")
    assert sum(map(Fraction, result["strategy"]["p1 1"].values())) == 1
    assert "Value to player 1: -1/18" in pokerlib("solve", "kuhn", "--exact").stdout


def test_a_run_saves_its_strategy_its_history_and_its_game(pokerlib, tmp_path):
    files = ["--save", "s.json", "--history", "h.csv", "--efg", "k.efg"]
    run = json.loads(pokerlib("solve", "kuhn", "--target", 0.001, *files, "--json").stdout)
    again = json.loads(pokerlib("solve", "k.efg", "--evaluate", "s.json", "--json").stdout)
    assert again["gain"] == pytest.approx(run["gain"])
    assert run["gain"] <= 0.001
    last = (tmp_path / "h.csv").read_text().splitlines()[-1]
    assert last == f"{run['iterations']},{run['gain']},{run['value']}"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("khun", "Did you mean 'kuhn'"),
        ("kuhn3 --exact", "two players"),
        ("kuhn --algorithm crf+", "Did you mean"),
        ("kuhn --iterations=-3", "iterations must be"),
        ("kuhn --exact --iterations 5", "Choose one"),
        ("kuhn_n --set CARDS", "NAME=VALUE"),
        ("kuhn_n --set CARD=4", "Did you mean 'CARDS'"),
        ("kuhn --save nowhere/s.json", "no folder"),
        ("missing.yaml", "Cannot read missing.yaml"),
    ],
)
def test_refusals(pokerlib, arguments, cause):
    done = pokerlib("solve", *arguments.split())
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
