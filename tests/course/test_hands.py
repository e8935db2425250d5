"""Chapter 10: its explorers, its range grid, and what its checks say."""

from fractions import Fraction as F

import pytest

from pokerlib.course.chapters import hands as chapter
from pokerlib.course.range_grid import RangeGrid
from pokerlib.holdem import Range


def paint(grid, **shares):
    grid.cells = [shares.get(name, old) for name, old in zip(grid.names, grid.cells, strict=True)]


def test_painting_writes_notation_and_keeps_the_suits_of_untouched_cells():
    grid = RangeGrid("Yours", "AA, KK, 7h6h")
    paint(grid, QQ=1, AKs=1)
    assert grid.value == "QQ+, AKs, 7h6h"
    paint(grid, KK=0)
    assert Range(grid.value) == Range("AA, QQ, AKs, 7h6h")


def test_typing_fills_cells_and_a_slip_loses_nothing():
    grid = RangeGrid("Yours")
    for typed in ("kk+ 22:0.5", "kk+ 2x"):
        grid.value = typed
        filled = {name: share for name, share in zip(grid.names, grid.cells, strict=True) if share}
        assert filled == {"AA": 1, "KK": 1, "22": 0.5}
        assert grid.value == typed


@pytest.mark.parametrize(
    ("shown", "words"),
    [
        (0, ["**46.2%**"]),
        (3, ["Outs for player 1: 15.", f"**{539 / 990:.1%}**"]),
        (4, ["Outs for player 1: 15.", f"**{15 / 44:.1%}**"]),
        (5, ["Player 1: flush, ace high", "**100.0%**"]),
    ],
)
def test_the_first_deal_street_by_street(shown, words):
    caption = chapter.streets().set(shown=shown).caption
    assert [part for part in words if part not in caption] == []


def test_moving_through_the_deals_counts_nothing_afresh(monkeypatch):
    explorer = chapter.streets()
    monkeypatch.delattr(chapter.figures.holdem, "equity")
    turn, river = (explorer.set(deal=17, shown=shown).caption for shown in (4, 5))
    assert f"**{38 / 44:.1%}**" in turn  # the upset that the chapter points to
    assert "**0.0%**" in river


def test_every_deal_ends_in_a_win_a_loss_or_a_split():
    explorer = chapter.streets()
    ends = {explorer.set(deal=deal, shown=5).caption.split("**")[1] for deal in range(1, 21)}
    assert {"0.0%", "100.0%"} <= ends <= {"0.0%", "50.0%", "100.0%"}


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({}, "**65.2%**"),
        ({"board": chapter.BOARDS["Low cards"]}, "**23.1%**"),
        ({"first": "AA", "second": "random"}, "**85.2%**"),
        ({"first": "AA", "second": "KK", "board": "As Kd 7c 2h"}, f"**{43 / 44:.1%}**"),
        ({"first": ""}, "Paint a cell"),
        ({"second": "QQ+, banana"}, "'banana'"),
        ({"first": "AsAh", "second": "AsKs"}, "cannot be dealt together"),
    ],
)
def test_the_painter_gives_the_equity_or_says_why_not(values, words):
    assert words in chapter.painter().set(**values).caption


def test_the_painters_still_shows_both_grids():
    assert chapter.painter().still_picture().svg.count(">72o<") == 2


@pytest.mark.parametrize(
    ("bet", "later", "advice"),
    [
        (5, 0, "Call"),
        (30, 0, "Call"),
        (35, 0, "Fold"),
        (50, 40, "Fold"),
        (50, 45, "Call"),
        (150, 200, "Fold"),
    ],
)
def test_the_price_of_a_draw(bet, later, advice):
    frame = chapter.price(F(9, 44)).set(bet=bet, later=later)
    assert frame.data["you"][0]["chips"] == F(9 * (100 + bet + later) - 35 * bet, 44)
    assert frame.data["even"] == [{"equity": F(bet, 100 + 2 * bet + later), "chips": 0}]
    assert advice in frame.caption


@pytest.mark.parametrize(
    ("mine", "count", "worth"),
    [
        ("8h 8d", "12 of their 36", "0.0"),
        ("Qh Qd", "6 of their 30", "−40.0"),
        ("Ah 4d", "12 of their 30", "+20.0"),
    ],
)
def test_blockers_turn_the_order_of_calls_upside_down(mine, count, worth):
    explorer = chapter.blockers("Kd Tc 6s 4h 2c", Range("AA, KK, TT, AK"), Range("QJo"))
    caption = explorer.set(mine=mine).caption
    assert count in caption
    assert f"worth {worth} chips" in caption


@pytest.mark.parametrize(
    ("check", "answers", "status", "words"),
    [
        (chapter.check_showdown, [2], "right", "Qh"),
        (chapter.check_showdown, ["Player 1"], "wrong", "three pair"),
        (chapter.check_showdown, ["split"], "wrong", "fifth"),
        (chapter.check_short_deck, [480, "1,728"], "right", "480"),
        (chapter.check_short_deck, [504, 1728], "wrong", "straight flushes"),
        (chapter.check_short_deck, [484, 1728], "wrong", "plays low"),
        (chapter.check_short_deck, [480, 864], "wrong", "count both"),
        (chapter.check_implied, ["120"], "right", "4 outs"),
        (chapter.check_implied, [140], "wrong", "Their bet"),
        (chapter.check_implied, [10.9], "wrong", "average loss"),
        (chapter.check_implied, [10], "wrong", "−10.0 chips"),
        (chapter.check_blocked, ["29%"], "right", "34 combinations to 21"),
        (chapter.check_blocked, [6 / 34], "wrong", "before you look"),
        (chapter.check_blocked, [0.25], "wrong", "equally likely"),
        (chapter.check_circle, [("ako", "JTs", "22")], "right", "against 22"),
        (chapter.check_circle, [["AA", "KK", "QQ"]], "wrong", "more than 50%"),
        (chapter.check_circle, [["AA", "AA", "AA"]], "wrong", "more than 50%"),
        (chapter.check_circle, [["22", "AK", "JTs"]], "wrong", "one cell"),
    ],
)
def test_what_a_check_says(check, answers, status, words):
    verdict = check(*answers)
    assert verdict.status == status
    assert words in verdict.message


@pytest.mark.parametrize(
    "check",
    [chapter.check_showdown, chapter.check_implied, chapter.check_blocked, chapter.check_circle],
)
def test_empty_and_ill_typed_answers_get_a_message(check):
    assert [check(answer).status for answer in (..., "", "many", {})] == [
        *["unanswered"] * 2,
        *["wrong"] * 2,
    ]
