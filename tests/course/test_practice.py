"""Chapter 13's widgets and checks."""

import json
import random
from datetime import UTC, datetime

import pytest

from pokerlib import holdem, trainer
from pokerlib.course.chapters import practice
from pokerlib.course.chapters.practice.match_panels import _pot, _spoken
from pokerlib.course.chapters.practice.progress_page import KIND_NAMES
from pokerlib.trainer.holdem_bots import wager
from pokerlib.trainer.questions import KINDS


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("POKERLIB_HOME", str(tmp_path))
    return tmp_path


def offered(panel):
    return [b.description for b in panel.buttons if b.layout.display != "none"]


def upload(page, content):
    file = {"name": "a.json", "type": "", "size": len(content), "content": memoryview(content)}
    page.upload.value = (file | {"last_modified": datetime.now(UTC)},)
    return page.frame.caption


def test_an_unclear_estimate_is_asked_again_and_a_clear_one_is_stored_once():
    quiz = practice.quiz(seed=1)
    asked = quiz.set(skill="frequency").caption
    for typed in ("1", "", "<b>lots</b>"):
        assert quiz.enter(typed).caption.startswith(f"{asked}\n**Not counted.**")
    assert trainer.Progress().answers() == []
    frame = quiz.enter(f"{quiz.question.answer:.0%}")
    assert "✓ Right" in frame.caption
    assert f"Within {quiz.question.tolerance:.1%} counts." in asked
    assert "level 2.0 → 2.3" in frame.caption
    assert all(name in frame.picture.svg for name in quiz.question.bars)
    quiz.enter("45")
    assert [answer.correct for answer in trainer.Progress().answers()] == [True]
    assert "level 2.3" in quiz.press("Next question").caption


@pytest.mark.parametrize("skill", ["showdown", "pot_odds", "push_fold", "equilibrium"])
def test_a_decision_has_a_button_for_each_choice(skill):
    quiz = practice.quiz(seed=2)
    assert quiz.set(skill=skill).picture
    values = quiz.question.values
    assert offered(quiz) == [name.capitalize() for name in values]
    assert "✓ Right" in quiz.press(max(values, key=values.get).capitalize()).caption
    assert offered(quiz) == ["Next question"]


def test_a_damaged_file_is_a_message_and_changes_no_saved_picture(home):
    before = [practice.quiz().still, practice.progress().still]
    (file := home / "progress.sqlite").write_bytes(b"not a database")
    quiz, page = practice.quiz(), practice.progress()
    assert "damaged" in quiz.frame.caption
    assert "damaged" in page.press("Refresh").caption
    assert "Nothing was downloaded" in page.press("Download CSV").caption
    assert [quiz.still, page.still] == before
    assert file.read_bytes() == b"not a database"
    file.unlink()
    assert "level 2.0" in quiz.press("Try again").caption


def test_progress_survives_a_download_and_an_import(home, monkeypatch):
    quiz, page, sent = practice.quiz(seed=1), practice.progress(), []
    quiz.set(skill="equity")
    quiz.enter("45")
    assert page.press("Refresh").data["calibration"] == [
        {"guess": 0.45, "truth": quiz.question.answer, "answers": 1}
    ]
    assert page.frame.data["levels"] == [{"skill": "equity", "answers": 1, "level": 2.0}]
    assert page.set(skill="showdown").data["levels"] == []
    monkeypatch.setattr(page.saver, "send", lambda _, buffers: sent.extend(buffers))
    page.press("Download JSON")
    page.press("Download CSV")
    assert json.loads(sent[0])["answers"][0]["typed"] == "45"
    assert sent[1].startswith(b"id,at,skill")
    (home / "progress.sqlite").unlink()
    assert "Nothing was imported" in upload(page, sent[1])
    assert "imported: 1." in upload(page, sent[0])
    assert "imported: 0." in upload(page, sent[0])
    assert set(KIND_NAMES) == set(KINDS)


def test_the_learner_notices_wild_play_and_the_review_lists_every_decision():
    panel = practice.small_match(seed=1)
    assert "nothing yet" in panel.frame.caption
    assert "Jack, after bet: you call" in panel.press("Play 30 wild hands for me").caption
    costs = [decision.cost for decision in panel.match.review]
    assert f"{sum(costs):.2f} chips in all" in panel.press("End the match and review it").caption
    assert panel.table.value.count("<tr>") == len(costs) + 1
    assert "Hands: 0." in panel.press("New match").caption


@pytest.mark.parametrize("game", ["Kuhn", "Leduc"])
def test_the_table_agrees_with_the_payoffs_and_keeps_a_folded_card_hidden(game):
    panel, rng = practice.small_match(seed=3), random.Random(3)
    panel.set(game=game, opponent="random")
    for _ in range(15):
        while not panel.match.over:
            assert "hidden card" in panel.frame.picture.alt
            panel.press(rng.choice(offered(panel)[:-1]))
        words = _spoken([move for _, move in panel.match.steps[2:]])
        assert ("hidden card" in panel.frame.picture.alt) == (words[-1] == "fold")
        if words[-1] != "fold" and (won := panel.match.results[-1]):
            assert _pot(words, game == "Kuhn") == 2 * abs(won)
        panel.press("Next hand")


def test_a_no_limit_hand_refuses_a_bad_size_and_ends_with_reasons():
    panel = practice.holdem_match(seed=1)
    assert "Not counted" in panel.enter("raise 1").caption
    assert "thinking" not in panel.frame.caption
    assert panel.match.review == []
    assert "What it was thinking" in panel.press("Fold").caption
    assert "Decisions: 1," in panel.press("End the match and review it").caption
    panel.set(stack=10)
    assert panel.match.view.setup.starting_stacks == (100, 100)


def test_a_showdown_names_the_hands():
    panel = practice.holdem_match(seed=1)
    while not panel.match.over:
        panel.enter("call")
    view = panel.match.view
    mine = holdem.evaluate([*view.holes[panel.match.seat], *view.board])
    assert f"You: {mine.description.lower()}." in panel.frame.caption


def test_the_staircase_reports_its_balance_and_the_scores():
    explorer = practice.staircase(lambda error, down: [(2, True), (3, False)] * 50)
    assert "**25% right" in explorer.set(down=0.1).caption
    assert "**83% right" in explorer.set(down=1.5).caption
    assert "Expert 50%" in explorer.frame.caption


def test_the_arena_plays_the_chosen_opponent_and_reports_forfeits():
    explorer = practice.arena(lambda view: "call")
    explorer.set(opponent="always-calls", deals=100)
    assert "+0.00 ± 0.00" in explorer.press("Play the match").caption
    assert "100 deals played" in explorer.frame.caption
    assert "ZeroDivisionError" in practice.arena(lambda view: 1 / 0).frame.caption


@pytest.mark.parametrize(
    ("check", "answer", "words"),
    [
        (practice.check_step, "2,7", "Right"),
        (practice.check_step, 0.9, "75.0% right"),
        (practice.check_step, -2.7, "positive"),
        (practice.check_step, "big", "not a number"),
        (practice.check_fold_cost, 30, "Right"),
        (practice.check_fold_cost, 0, "best action"),
        (practice.check_fold_cost, 10, "your own call"),
        (practice.check_fold_cost, "", "Your turn"),
        (practice.check_correction, lambda g: g**0.5 / (g**0.5 + (1 - g) ** 0.5), "Right"),
        (practice.check_correction, lambda g: g, "miss by 10.1 points"),
        (practice.check_correction, lambda g: 100 * g, "same scale"),
        (practice.check_bluffer, lambda view: "call", "Bluff!"),
        (practice.check_bluffer, lambda view: wager(view, 1), "never folds"),
        (practice.check_bot, "call", "function itself"),
        (practice.check_bot, lambda view: ..., "Your turn"),
        (practice.check_bot, lambda view: "raise 1", "forfeit"),
        (practice.check_bot, lambda view: wager(view, 0), "never folds"),
    ],
)
def test_the_checks_explain(check, answer, words):
    assert words in repr(check(answer))
