import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pokerlib import PokerError
from pokerlib.holdem import Range


@pytest.mark.parametrize(
    ("typed", "count", "short"),
    [
        ("22", 6, "22"),
        ("qq+", 18, "QQ+"),
        ("AJo+", 36, "AJo+"),
        ("A5S - a2s", 16, "A2s-A5s"),
        ("99–66", 24, "66-99"),
        ("ka", 16, "AK"),
        ("A10s+", 16, "ATs+"),
        ("K9+", 64, "K9+"),
        ("87s-T9s", 12, "T9s, 98s, 87s"),
        ("qc kc", 1, "KcQc"),
        ("A♠K♠; AKs AK,\n", 16, "AK"),
        ("22:0.5, 33 : 50%, 44:1/2", 18, "22-44:0.5"),
        ("QQ+, KK:0", 12, "AA, QQ"),
        ("RANDOM", 1326, "random"),
        ({"QQ": 0.01, "22": 1}, 12, "22, QQ:0.01"),
    ],
)
def test_notation(typed, count, short):
    assert (len(Range(typed)), str(Range(typed))) == (count, short)


@given(st.integers(0, 2**32), st.floats(0, 1))
def test_the_short_form_reads_back(seed, density):
    rng = np.random.default_rng(seed)
    weights = Range.from_weights(
        (rng.random(169) < density) * rng.choice([1, 1, 0.25], 169)
    ).weights.copy()
    weights[rng.integers(1326, size=5)] = 1e-7
    hands = Range.from_weights(weights)
    assert Range(str(hands)) == hands


@pytest.mark.parametrize(
    "part",
    [
        "AX",
        "A",
        "As",
        "AAs",
        "AsAs",
        "AKs-A2o",
        "AKs-72s",
        "22-AK",
        "QQ++",
        "22:2",
        "22:nan",
        "22:",
        "AsKs+",
    ],
)
def test_the_part_at_fault_is_named(part):
    with pytest.raises(PokerError) as refusal:
        Range(f"KK, {part}, 77")
    assert repr(part) in str(refusal.value)


def test_a_decimal_comma_is_not_read_as_a_pair():
    with pytest.raises(PokerError, match="with a point"):
        Range("AA:0,55")


def test_card_removal_membership_and_the_grid():
    hands = Range("AA, AKs:0.5").without("As")
    assert (len(hands), "AhAd" in hands, "AsAd" in hands) == (6, True, False)
    assert list(hands.cells().items())[:2] == [("AA", 0.5), ("AKs", 0.375)]
    assert hands._repr_html_().count("<text") == 169
