"""Chapter 13, The trainer: the progress page, the staircase, the arena and the exercises."""

import random
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any

import altair as alt
import anywidget
import ipywidgets as widgets

from pokerlib import holdem, table, trainer
from pokerlib.course.chapters._practice_widgets import GamePanel, HoldemPanel, QuizPanel
from pokerlib.course.charts import percent_axis
from pokerlib.course.controls import button, choice, side_by_side, slider
from pokerlib.course.exercises import Wrong, attempt, close, diagnose, exercise, number
from pokerlib.course.explorer import Explorer, Frame, Parts
from pokerlib.course.theme import GOLD, MUTED, PURPLE, SKY, Chart, colours, guide, plot
from pokerlib.course.words import figure
from pokerlib.trainer.duplicate import Bot
from pokerlib.trainer.progress import Summary
from pokerlib.trainer.quiz import STEP_DOWN, STEP_UP

quiz, small_match, holdem_match = QuizPanel, GamePanel, HoldemPanel

#: Each simulated learner's typical error, as a probability.
LEARNERS = {"Expert": 0.008, "Regular": 0.02, "Beginner": 0.045}
_KINDS = {
    "showdown/winner": "Which hand wins",
    "equity/hand": "Equity against a hand",
    "equity/range": "Equity against a range",
    "equity/several": "Equity against several",
    "pot_odds/call": "Calling at a price",
    "bet_value/bluff": "The value of a bluff",
    "bet_value/draw": "The value of a bet that may win",
    "frequency/bluff": "How often to bluff",
    "frequency/defend": "How often to defend",
    "push_fold/push": "Pushing all in",
    "push_fold/call": "Calling a push",
    "equilibrium/kuhn": "Kuhn poker",
    "equilibrium/river": "River play",
}


def staircase(practise: Callable[[float, float], Sequence[tuple[float, bool]]]) -> Explorer:
    """`practise(error, step_down)` gives the level of each question, and whether it was right."""
    run = cache(practise)

    def view(down: float) -> Frame:
        runs = {name: run(error, down) for name, error in LEARNERS.items()}
        rows = [
            {"question": i, "level": level, "learner": name}
            for name, record in runs.items()
            for i, (level, _) in enumerate(record, 1)
        ]
        scores = ", ".join(
            f"{name} {fmean(right for _, right in record[50:]):.0%}"
            for name, record in runs.items()
        )
        caption = (
            f"Steps of {STEP_UP} up and {down:g} down balance at "
            f"**{down / (STEP_UP + down):.0%} right.**\nAfter the first 50 questions: {scores}."
        )
        return Frame(caption, {"levels": rows})

    chart = plot("levels").mark_line(strokeWidth=1.5)
    chart = chart.encode(
        alt.X("question:Q", title="Questions answered"),
        alt.Y("level:Q", title="Level (0 is easiest)").scale(domain=[0, 10]),
        colours("learner", dict(zip(LEARNERS, (PURPLE, GOLD, SKY), strict=True))),
    )
    steps = slider("Step down after a miss", [0.1, 0.3, 0.6, STEP_DOWN, 1.5], STEP_DOWN, str)
    return Explorer(
        view,
        alt="Three simulated learners each settle at a level of their own.",
        controls={"down": steps},
        chart=chart.properties(width=640, height=220),
    )


@cache
def simulated_learner() -> Summary:
    """200 real questions, answered by someone who pushes every equity away from one half."""
    rng = random.Random(13)
    with tempfile.TemporaryDirectory() as folder:
        progress = trainer.Progress(Path(folder) / "progress.sqlite")
        topics = ["equity/hand"] * 3 + ["frequency", "bet_value"]
        session = trainer.Quiz(progress, skills=topics, seed=rng)
        for _ in range(200):
            question = session.next()
            guess = question.answer
            if question.skill == "equity":
                guess = guess**2 / (guess**2 + (1 - guess) ** 2)
            if question.unit == "%":
                session.answer(f"{min(1, max(0, guess + rng.gauss(0, 0.03))):.0%}")
            else:
                session.answer(round(guess + rng.gauss(0, 8)))
        return progress.summary()


class _Saver(anywidget.AnyWidget):
    """Hands a file to the browser, so that it reaches the reader wherever the kernel runs."""

    _esm = """export default { initialize({ model }) {
      model.on("msg:custom", ({ name }, buffers) => {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob(buffers));
        link.download = name;
        link.click();
        setTimeout(() => URL.revokeObjectURL(link.href), 60000);
      });
    }, render() {} };"""


def _progress_frame(summary: Summary, whose: str) -> Frame:
    leaks = [
        {
            "kind": f"{_KINDS.get(row['kind'], row['kind'])} ({row['missed']} of {row['answers']})",
            "missed": row["missed"] / row["answers"],
        }
        for row in summary.leaks[:4]
    ]
    caption = f"**{whose}: {summary.answers:,} answer{'s' * (summary.answers != 1)}.** "
    if leaks:
        caption += f"The biggest leak: {leaks[0]['kind']}."
    if not summary.answers:
        caption += "Answer some questions in the quiz, then press Refresh."
    elif not summary.calibration:
        caption += " The calibration curve needs some answers to Estimating equity."
    data = {"accuracy": summary.accuracy, "calibration": summary.calibration, "leaks": leaks}
    return Frame(caption, data)


def _progress_chart() -> Chart:
    def share(channel: Any, field: str, title: str) -> Any:
        return percent_axis(channel(f"{field}:Q", title=title))

    accuracy = plot("accuracy").mark_line(point=True)
    accuracy = accuracy.encode(
        alt.X("answers:Q", title="Questions answered")
        .scale(domain={"unionWith": [0, 10]})
        .axis(format="d"),
        share(alt.Y, "accuracy", "Answered right"),
    )
    axes = share(alt.X, "guess", "Equity guessed"), share(alt.Y, "truth", "True equity, on average")
    diagonal = plot([{"guess": p, "truth": p} for p in (0, 1)])
    curve = plot("calibration").encode(*axes)
    size = alt.Size("answers:Q", legend=None).scale(range=[20, 200])
    calibration = (
        diagonal.mark_line(color=MUTED, strokeDash=[5, 4], strokeWidth=1).encode(*axes)
        + curve.mark_line(strokeWidth=1.5)
        + curve.mark_circle(opacity=1).encode(size)
    )
    leaks = plot("leaks").encode(
        share(alt.X, "missed", "Share missed"), alt.Y("kind:N", sort=None, axis=None)
    )
    names = leaks.mark_text(align="left", dx=6).encode(x=alt.value(0), text="kind:N")
    return alt.vconcat(
        (accuracy + guide("", y=0.75)).properties(title="Accuracy", width=335, height=200)
        | calibration.properties(title="Calibration", width=210, height=200),
        (leaks.mark_bar(color="#e6cf94") + names).properties(
            title="Biggest leaks", width=615, height=100
        ),
    )


class ProgressPage(Explorer):
    """The reader's accuracy, calibration and leaks, with export and import."""

    def __init__(self) -> None:
        self._notice, self.saver = "", _Saver()
        self.upload = widgets.FileUpload(description="Import JSON", accept=".json")
        self.upload.layout.align_self = "flex-start"
        self.upload.observe(self._import, "value")
        exports = [
            button(f"Download {kind.upper()}", partial(self._export, kind))
            for kind in ("json", "csv")
        ]
        super().__init__(
            self._view,
            alt="A progress page: accuracy over time, a calibration curve and the biggest leaks.",
            controls={"own": choice("Show", {"A simulated learner": False, "You": True})},
            buttons=[button("Refresh", self._turn_to_reader, primary=True), *exports],
            chart=_progress_chart(),
            still=_progress_frame(simulated_learner(), "A simulated learner"),
            arrange=self._with_files,
        )

    def _with_files(self, parts: Parts) -> list[Any]:
        files = [side_by_side(parts.buttons), self.upload, self.saver]
        return [*parts.controls, parts.picture, *files, parts.caption]

    def _turn_to_reader(self) -> None:
        self.controls["own"].value = True

    def _export(self, kind: str) -> None:
        self._turn_to_reader()
        name = f"pokerlib-progress.{kind}"
        try:
            progress = trainer.Progress()
            export = progress.export_json() if kind == "json" else progress.export_csv()
        except trainer.ProgressError:
            self._notice = "Nothing was downloaded."
            return
        self.saver.send({"name": name}, [export.encode()])
        self._notice = f"Sent to your browser as {name}."

    def _import(self, change: Any) -> None:
        for file in change["new"]:
            self.upload.value = ()  # so that the same file can be chosen again
            self._turn_to_reader()
            try:
                added = trainer.Progress().import_json(bytes(file["content"]))
                self._notice = f"New answers imported: {added:,}."
            except trainer.ProgressError as error:
                self._notice = str(error)
            self.refresh()

    def _view(self, own: bool) -> Frame:
        notice, self._notice = self._notice, ""
        if not own:
            return _progress_frame(simulated_learner(), "A simulated learner")
        try:
            frame = _progress_frame(trainer.Progress().summary(), "You")
        except trainer.ProgressError as error:
            empty = _progress_frame(Summary(0, [], [], []), "You")
            frame = Frame(f"**Your progress cannot be read.** {error}", empty.data)
        return Frame(f"{frame.caption}\n{notice}".strip(), frame.data)


progress = ProgressPage


def interval_chart(matches: Mapping[str, Sequence[tuple[float, float]]], truth: Any) -> Chart:
    """The first 40 matches of each kind, as (mean, margin), against the true winnings."""
    panels = []
    for title, results in matches.items():
        rows = [
            {"match": i, "mean": m, "low": m - e, "high": m + e}
            | {"fate": "Covers the exact value" if abs(m - truth) <= e else "Misses it"}
            for i, (m, e) in enumerate(results[:40], 1)
        ]
        base = plot(rows).encode(
            alt.X("match:Q", title="Match").scale(domain=[0, len(rows) + 1], nice=False),
            colours("fate", {"Covers the exact value": PURPLE, "Misses it": GOLD}),
        )
        y = partial(alt.Y, title="Winnings (chips a hand)")
        marks = base.mark_rule(strokeWidth=2).encode(y("low:Q"), y2="high:Q")
        marks += base.mark_circle(opacity=1).encode(y("mean:Q"))
        panels.append((marks + guide("", y=truth)).properties(title=title, width=285, height=220))
    words = "Intervals from many matches. Those from duplicate deals are much the shorter."
    return alt.hconcat(*panels).resolve_scale(y="shared").properties(description=words)


def arena(bot: Bot) -> Explorer:
    """`bot` against each of the trainer's hold'em bots, on fresh deals at each press."""
    results: dict[str, trainer.ArenaResult] = {}
    controls = {
        "opponent": choice("Opponent", trainer.HOLDEM_BOTS[::-1]),
        "deals": choice("Deals", {"25": 25, "100": 100, "400": 400}),
    }

    def play() -> None:
        name, deals = (control.value for control in controls.values())
        results[name] = trainer.arena(bot, trainer.holdem_bot(name), deals=deals)

    def frame(shown: Mapping[str, trainer.ArenaResult], opponent: str, deals: int) -> Frame:
        rows = [
            {"bot": name, "mean": r.mean, "low": r.mean - r.margin, "high": r.mean + r.margin}
            for name, r in shown.items()
        ]
        caption = f"Next: {deals} deals against **{opponent}**."
        if result := shown.get(opponent):
            verdict = "Your bot is ahead." if result.mean > 0 else "Your bot is behind."
            verdict = verdict if abs(result.mean) > result.margin else "Too close to call."
            caption = f"**{verdict}** {result!r}\n{caption}"
        return Frame(caption, {"results": rows})

    base = plot("results").encode(
        alt.Y("bot:N", title="Opponent").scale(domain=trainer.HOLDEM_BOTS[::-1])
    )
    x = partial(alt.X, title="Your bot's winnings (big blinds a hand, 95% interval)")
    chart = base.mark_rule(color=PURPLE, strokeWidth=3).encode(x("low:Q"), x2="high:Q")
    chart += base.mark_circle(size=90, opacity=1).encode(x("mean:Q"))
    sample = {
        name: trainer.arena(bot, trainer.holdem_bot(name, 1), deals=25, seed=1)
        for name in trainer.HOLDEM_BOTS[1:]
    }
    results.update(sample)
    return Explorer(
        partial(frame, results),
        alt="A bot's winnings against each opponent, with 95% intervals.",
        controls=controls,
        buttons=[button("Play the match", play, primary=True)],
        chart=(chart + guide("", x=0)).properties(width=560, height=130),
    )


@exercise
def check_step(answer: Any) -> str:
    if (down := number(answer)) <= 0:
        raise Wrong("Give the size of the step down, as a positive number.")
    rate = float(down) / (STEP_UP + float(down))
    if not close(rate, 0.9, 5e-4):
        raise Wrong(
            f"That step balances at {rate:.1%} right. How many right answers pay for a miss?"
        )
    return "Nine steps up pay for one step down, so the level rests at nine right in ten."


@exercise
def check_fold_cost(answer: Any) -> str:
    pot, bet, share = 100, 50, 0.4
    slips = {
        0: "A fold puts in no more chips, but its cost is measured against the best action.",
        share * (pot + 2 * bet): "That is your share of the final pot. You must pay to get it.",
        share * (pot + bet) - bet: "The pot that you can win includes your own call.",
        share * (pot + bet): "That counts what a call wins, but not what it loses the other times.",
    }
    cost = holdem.call_value(pot + bet, bet, share)
    if close(answer, cost, 0.05):
        return f"A call averages {cost:g} chips and a fold 0, whatever the river would have been."
    if close(answer, -cost, 0.05):
        raise Wrong("The size is right. A cost is the best value less yours, so never negative.")
    usual = "Work out what a call is worth on average, and compare it with a fold's 0."
    raise Wrong(diagnose(answer, slips, usual))


@exercise
def check_deals(answer: Any) -> str:
    if (deals := number(answer)) < 1:
        raise Wrong("A match needs at least one deal.")
    margin = 0.6 * (200 / float(deals)) ** 0.5
    if not close(margin, 0.15, 5e-4):
        raise Wrong(
            f"{float(deals):,.0f} deals would give about ±{margin:.3f}. "
            "The margin shrinks with the square root of the number of deals."
        )
    return "A margin a quarter as wide takes sixteen times the deals."


@exercise
def check_bot(bot: Any) -> str:
    state = table.new_hand([1000, 1000], [5, 10], seed=0)
    while state.to_act is None:
        state = table.apply(state, table.commands.deal(state) or "")
    attempt(bot, table.view(state, state.to_act))
    advice = {
        "always-calls": "It never folds, so you profit only by betting more with better hands.",
        "tight-passive": "It folds most hands to any bet. Are you taking those pots?",
    }
    scores = []
    for name, hint in advice.items():
        result = trainer.arena(bot, trainer.holdem_bot(name), deals=200, seed=13)
        if result.forfeits[0]:
            raise Wrong(f"Hands forfeited: {result.forfeits[0]}. {result.messages[0]}")
        scores.append(f"{figure(result.mean, 2, signed=True)} ± {result.margin:.2f} against {name}")
        if result.mean <= result.margin:
            raise Wrong(f"{scores[-1]}, in big blinds a hand, is not clear above zero. {hint}")
    return f"In big blinds a hand: {' and '.join(scores)}. Now try it against the thinker."
