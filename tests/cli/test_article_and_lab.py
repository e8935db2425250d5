import json
import re

import pytest

from pokerlib import article
from pokerlib.cli.lab import ARTICLE


def test_every_published_figure_is_recomputed_to_its_last_digit(pokerlib):
    printed = pokerlib("article").stdout
    assert [line.split() for line in re.findall(r"^computed now(.*)", printed, re.MULTILINE)] == [
        ["1,000", "0.211", "0.511", "0.0354", "-0.0541"],
        ["10,000", "0.166", "0.581", "0.0111", "-0.0553"],
        ["100,000", "0.158", "0.497", "0.0082", "-0.0554"],
    ]
    for figure in ("3.14", "0.506", "0.492", "0.00004", "-0.0541", "-0.0556"):
        assert re.search(rf" {figure} +{figure}$", printed, re.MULTILINE)
    assert printed.count("exact value -1/18") == 3


def test_another_seed_gives_other_rows(pokerlib):
    rows = json.loads(pokerlib("article", "--seed", 3, "--json").stdout)
    assert list(rows[0]) == ["iterations", "jack_bets", "king_bets", "gain", "value"]
    assert rows[-1] == pytest.approx(article.other_seeds()[3]._asdict(), abs=1e-6)


def test_lab_never_overwrites_a_readers_edits(pokerlib, tmp_path):
    assert pokerlib("lab", "my notes", "--no-launch").returncode == 0
    copy = tmp_path / "my notes" / ARTICLE
    assert "learn to bluff" in copy.read_text(encoding="utf-8")
    copy.write_text("mine")
    assert f"Kept your {ARTICLE}" in pokerlib("lab", "my notes", "--no-launch").stderr
    assert copy.read_text() == "mine"


def test_refusals_go_to_standard_error(pokerlib, tmp_path):
    (tmp_path / "taken").touch()
    for arguments, cause in [(["lab", "taken"], "is a file"), (["article", "--seed=-1"], "seed")]:
        done = pokerlib(*arguments)
        assert (done.returncode, done.stdout) == (1, "")
        assert cause in done.stderr
