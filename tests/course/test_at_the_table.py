import datetime
import runpy
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pokerlib.course import Explorer
from pokerlib.course.chapters import at_the_table as chapter
from pokerlib.course.table_drawing import draw_table
from pokerlib.course.words import to_html
from pokerlib.table import apply, commands, format_hand, new_hand, read_hands, view
from tests.notebooks.running import run


@pytest.fixture(scope="module")
def explorers():
    return [shown for shown in run("11_at_the_table").shown if isinstance(shown, Explorer)]


def walk(names, big=2):
    """A hand in which the small blind folds, so that the first name wins half a big blind."""
    state = new_hand([100, 100], [big // 2, big], players=names, seed=1)
    while state.to_act is None:
        state = apply(state, commands.deal(state))
    return apply(state, "p2 f")


def upload(explorer, **files):
    stamp = {"type": "", "last_modified": datetime.datetime(2020, 1, 1)}
    value = [
        {"name": name, "size": len(raw), "content": memoryview(raw), **stamp}
        for name, raw in files.items()
    ]
    return explorer.set(files=value)


def test_the_hand_steps_and_rewinds(explorers):
    replay = explorers[0]
    first = replay.set(step=0)
    assert replay.press("Back") == first
    assert "North is dealt" in replay.press("Next").caption
    assert replay.press("Back") == first
    assert "nobody matched goes back" in replay.set(step=16).caption
    replay.set(step=20)
    assert "East takes 105, West takes 165, and the house keeps 6" in replay.press("Next").caption


@pytest.mark.parametrize(
    ("shove", "words"), [(21, "not raise"), (39, "not raise"), (40, "from 60"), (60, "from 100")]
)
def test_only_a_full_raise_reopens_the_betting(shove, words):
    caption = chapter.short_all_in().set(shove=shove).caption
    assert words in caption
    assert ("less than a full raise" in caption) == (shove < 40)


def test_side_pots():
    builder = chapter.side_pots()
    for words in ("4 × 30 = 120, won by North", "3 × 50 = 150, won by East", "South's last 50"):
        assert words in builder.frame.caption
    for stack in (10, 200):
        frame = builder.set(best=3, **dict.fromkeys(chapter.NAMES, stack))
        assert frame.caption == f"**Main pot:** 4 × {stack} = {4 * stack}, won by West."


def test_a_seat_sees_only_its_own_cards(explorers):
    seats = explorers[3]
    frame = seats.set(seat="West", step=15)
    assert f"{1035 * 946 * 861:,} deals" in frame.caption
    assert "Kh and Qh" in frame.picture.alt
    assert "7d" not in frame.picture.svg
    assert "2 cards face down" in seats.set(step=20).caption
    assert "Only one deal" in seats.set(seat="Dealer").caption


@pytest.mark.parametrize("count", range(2, 11))
def test_any_table_is_drawn_with_names_as_text(count):
    names = [f"<b>&{i}" for i in range(count)]
    state = new_hand([100] * count, [1, 2, *[0] * 8][:count], players=names, seed=1)
    while state.to_act is None:
        state = apply(state, commands.deal(state))
    words = list(ElementTree.fromstring(draw_table(view(state, 0)).svg).itertext())
    assert {*names, "Pot 3"} <= set(words)


def test_the_sample_is_what_its_tool_deals():
    deal = runpy.run_path(Path(__file__).parents[2] / "tools/make_sample_hands.py")["deal"]
    for dealt, record in islice(zip(deal(), read_hands(chapter.SAMPLE), strict=False), 60):
        assert (record.state.actions, record.state.stacks) == (dealt.actions, dealt.stacks)


def test_the_sample_chart_ends_at_the_totals():
    frame = chapter.winnings().set(player="North")
    ends = [row["total"] for row in frame.data["totals"] if row["hand"] == 1000]
    assert ends == pytest.approx([26.5, -156.63], abs=0.01)


def test_an_upload_reports_bad_hands_and_keeps_names_as_text():
    explorer, name = chapter.winnings(), "<img src=x> **me**"
    good = format_hand(walk([name, "b"]), "phh")
    bad, short = good.replace("p2 f", "p1 f"), good.replace('"p2 f",', "")
    stars = format_hand(walk([name, "c"], big=10), "pokerstars")
    mixed = f"[1]\n{bad}\n[2]\n{short}\n[3]\n{good}"
    frame = upload(explorer, one=mixed.encode("utf-16"), two=stars.encode())
    assert explorer.controls["player"].options == (name, "b", "c")
    assert "2 files: 2. Skipped: 2." in frame.caption
    assert "one, line" in frame.caption
    assert "&lt;img src=x&gt; **me**, in 2" in to_html(frame.caption).replace("\u2060", "")
    assert frame.data["totals"][-1]["total"] == 1
    assert "the sample: 1,000" in explorer.press("Back to the sample").caption


@pytest.mark.parametrize(
    ("raw", "words"),
    [(b"", "no hand here"), (b"\x89PNG\0", "no hand here"), (b" " * 5_000_001, "the limit is")],
    ids=["empty", "binary", "large"],
)
def test_a_useless_upload_loses_nothing(raw, words):
    explorer = chapter.winnings()
    before = explorer.frame.data
    assert words in upload(explorer, file=raw).caption
    assert explorer.frame.data == before


def test_reading_stops_at_the_limit(monkeypatch):
    explorer = chapter.winnings()
    monkeypatch.setattr(chapter.figures, "MAX_HANDS", 3)
    caption = upload(explorer, file=chapter.SAMPLE.read_bytes()).caption
    assert "file: 3." in caption
    assert "The rest is unread" in caption


@pytest.mark.parametrize(
    ("check", "answer", "words"),
    [
        (chapter.check_least_raise, 40, "doubles"),
        (chapter.check_most_won, "120", "stay in the pot"),
        (chapter.check_deals, 1225, "board"),
        (chapter.check_adjusted, 104.5, "rake"),
        (chapter.check_adjusted, 94.5, "only your share"),
        (chapter.check_adjusted, 210, "put in"),
        (chapter.check_beaten_but_ahead, [10, 10, 50, 50], "South +30"),
        (chapter.check_beaten_but_ahead, [1.5, 2, 3, 4], "whole number"),
    ],
)
def test_wrong_answers_are_explained(check, answer, words):
    verdict = check(answer)
    assert verdict.status == "wrong"
    assert words in verdict.message
    assert check(...).status == "unanswered"
    assert check("many").status == "wrong"
