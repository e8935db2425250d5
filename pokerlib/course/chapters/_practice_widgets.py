"""The parts of chapter 13 that take turns with the reader: the quiz and the two matches."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from pokerlib import kuhn, load_game, trainer
from pokerlib._display import TextTable
from pokerlib.course.controls import button, choice, side_by_side
from pokerlib.course.drawing import Picture, card, moved, shape, text
from pokerlib.course.explorer import Explorer, Frame, Parts
from pokerlib.course.table_drawing import draw_table
from pokerlib.course.theme import CARD_NAMES, FAINT, GOLD, MUTED, PURPLE, WIDTH
from pokerlib.course.words import action_name, figure, leduc_action_name
from pokerlib.errors import PokerError
from pokerlib.games.tree import Game
from pokerlib.holdem.pictures import cards_svg
from pokerlib.trainer import GameMatch, Grade, HoldemMatch, Question
from pokerlib.trainer.matches import Cost


class Entry(anywidget.AnyWidget):
    """A box that sends its text on Enter. ipywidgets' own also sends it when the reader leaves."""

    _esm = """export default { render({ model, el }) {
      el.innerHTML = `<label><span></span> <input autocomplete="off" maxlength="200"
        style="font: inherit; width: 9em; padding: 3px 6px; margin: 2px 6px"></label>
        <button class="jupyter-button mod-primary">Enter</button>`;
      const input = el.querySelector("input");
      el.querySelector("span").textContent = model.get("label");
      const send = () => {
        model.send({ typed: input.value });
        input.value = "";
      };
      el.querySelector("button").onclick = send;
      input.onkeydown = (event) => { if (event.key === "Enter") send(); };
      // JupyterLab would otherwise take Enter for itself, here and on the buttons nearby.
      input.onfocus = () =>
        el.closest(".pokerlib-explorer")?.setAttribute("data-lm-suppress-shortcuts", "true");
      model.on("msg:custom", () => setTimeout(() => input.focus({ preventScroll: true }), 50));
    } };"""
    label = traitlets.Unicode().tag(sync=True)


def _show(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


class _Turns(Explorer):
    """A button for each choice on offer and a box to type in. Both lead to `_take`.

    `extras` go under the box. If the caption `asks` a question, it comes before all of them.
    """

    def __init__(
        self,
        label: str,
        others: Sequence[Any],
        extras: Sequence[Any],
        *,
        asks: bool = False,
        **rest: Any,
    ):
        self._notice, self._offered = "", list[str]()
        self._slots = [button("", partial(self._pick, i), primary=True) for i in range(5)]
        self.entry = Entry(label=label)
        self.entry.on_msg(lambda _, message, __: self.enter(message["typed"]))

        def arrange(parts: Parts) -> list[Any]:
            answers = [side_by_side(parts.buttons), self.entry, *extras]
            below = [parts.caption, *answers] if asks else [*answers, parts.caption]
            return [*parts.controls, parts.picture, *below]

        super().__init__(self._frame, buttons=[*self._slots, *others], arrange=arrange, **rest)

    def enter(self, typed: str) -> Frame:
        """Type this and press Enter, and return what is then shown."""
        self._try(typed)
        return self.refresh()

    def _pick(self, slot: int) -> None:
        if slot < len(self._offered):
            self._try(self._offered[slot])

    def _try(self, typed: str) -> None:
        try:
            self._take(typed)
        except PokerError as error:
            self._notice = f"\n**Not counted.** {error}"

    def _offer(self, labels: Mapping[str, str]) -> None:
        self._offered, names = list(labels), list(labels.values())
        for i, slot in enumerate(self._slots):
            slot.description = names[i].capitalize() if i < len(names) else ""
            _show(slot, i < len(names))

    def _frame(self, **settings: Any) -> Frame:
        notice, self._notice = self._notice, ""
        frame = self._view(**settings)
        return Frame(frame.caption + notice, picture=frame.picture)

    def _take(self, typed: str) -> None:
        raise NotImplementedError

    def _view(self, **settings: Any) -> Frame:
        raise NotImplementedError


def _bars(rows: Sequence[tuple[str, float, str]], left: float, colour: str = PURPLE) -> str:
    """Labelled bars, 26 apart, that start `left` from the edge and may point either way."""
    low, high = min(0, *(v for _, v, _ in rows)), max(0, *(v for _, v, _ in rows))
    scale = (WIDTH - left - 130) / ((high - low) or 1)
    zero, body = left - low * scale, ""
    for i, (name, value, written) in enumerate(rows):
        y, x = 26 * i + 13, zero + min(0, value) * scale
        body += text(left - 10, y, name, anchor="end")
        fill = GOLD if value < 0 else colour
        body += shape("rect", x=x, y=y - 9, width=abs(value) * scale, height=18, fill=fill)
        body += text(zero + max(0, value) * scale + 8, y, written, anchor="start", bold=True)
    return body + shape("line", x1=zero, x2=zero, y1=0, y2=26 * len(rows), stroke=MUTED)


def _question_frame(question: Question, grade: Grade | None) -> Frame:
    body, x = "", 12.0
    for name, cards in question.cards.items():
        body += text(x + 2, 14, name, anchor="start", fill=MUTED)
        body += moved(x, 26, cards_svg(list(cards)), 1.2)
        x += 58 * len(cards) + 34
    alt = [f"{name}: {cards}." for name, cards in question.cards.items()]
    if held := re.search(r"You hold the ([JQK])\w+", question.text):
        body, alt = card(12, 10, held[1]), [f"{held[0]}."]
    height, caption = 110 * bool(body), f"**{question.text}**"
    if grade:
        rows = [(name, float(v), question.show(v)) for name, v in question.bars.items()]
        body += moved(0, height + 6, _bars(rows, 190))
        height += 26 * len(rows) + 14
        alt += [f"{name}: {written}." for name, _, written in rows]
        verdict = f"**{'✓' if grade.right else '✗'} {grade.message}**"
        caption = f"{question.text}\n{verdict}\n{question.explanation}"
    caption += f"\n{trainer.SKILLS[question.skill]}, level {question.level:.1f} of 10."
    return Frame(caption, picture=Picture(WIDTH, height, body, " ".join(alt)) if body else None)


class QuizPanel(_Turns):
    """Questions on the chosen skill. Each answer goes to the reader's progress file."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed, self._skill = seed, ""
        self.question: Question | None = None
        self._grade: Grade | None = None
        self._next = button("Next question", self._move_on, primary=True)
        skills = {"A mix of everything": "all"} | {v: k for k, v in trainer.SKILLS.items()}
        sample = trainer.ask("pot_odds", 2, seed=3)
        super().__init__(
            "Your estimate",
            [self._next],
            [],
            asks=True,
            alt="A quiz question with its cards, the answer and the working.",
            controls={"skill": widgets.Dropdown(description="Skill", options=list(skills.items()))},
            still=_question_frame(sample, sample.grade("call")),
        )
        self._next.on_click(lambda _: self.entry.send("focus"))

    def _move_on(self) -> None:
        if self._grade:
            self.question = None

    def _take(self, typed: str) -> None:
        if self.question and not self._grade:
            self._grade = self._quiz.answer(typed)

    def enter(self, typed: str) -> Frame:
        frame = super().enter(typed)
        if self._grade:
            self._next.focus()
        return frame

    def _view(self, **settings: Any) -> Frame:
        try:
            if (skill := settings["skill"]) != self._skill:
                self.question, topics = None, None if skill == "all" else [skill]
                self._quiz, self._skill = trainer.Quiz(skills=topics, seed=self._seed), skill
            if self.question is None:
                self.question, self._grade = self._quiz.next(), None
            frame = _question_frame(self.question, self._grade)
        except trainer.ProgressError as error:
            frame = Frame(f"**The quiz cannot keep your answers.** {error}")
        waiting = None if self._grade else self.question
        self._offer({name: name for name in waiting.choices} if waiting else {})
        _show(self.entry, bool(waiting and not waiting.choices))
        _show(self._next, not waiting)
        self._next.description = "Next question" if self.question else "Try again"
        return frame


class _MatchPanel(_Turns):
    """Hand after hand, and then the review. Changing a setting starts a new match."""

    match: Any
    _basis: str  # how far the costs can be trusted

    def __init__(self, seed: int | None, others: Sequence[Any] = (), **rest: Any) -> None:
        self._seed, self._settings, self._ended = seed, dict[str, Any](), False
        self._deal = button("Next hand", self._next_hand, primary=True)
        self._end = button("End the match and review it", lambda: setattr(self, "_ended", True))
        self._again = button("New match", self._settings.clear, primary=True)
        self._others, self.table = others, widgets.HTML(layout={"max_height": "260px"})
        self.table.layout.overflow = "auto"
        buttons = [self._deal, self._end, self._again, *others]
        super().__init__("Or type an action, such as raise 75", buttons, [self.table], **rest)

    def _next_hand(self) -> None:
        if self.match.over:
            self.match.deal()

    def _take(self, typed: str) -> None:
        self.match.play(typed)

    def _view(self, **settings: Any) -> Frame:
        if settings != self._settings:
            self.match, self._ended = self._start(**settings), False
            self._settings.update(settings)
        playing = not (self._ended or self.match.over)
        self._offer(self._labels() if playing else {})
        _show(self.entry, playing and isinstance(self.match, HoldemMatch))
        for pressable in (self._deal, self._end):
            _show(pressable, self.match.over and not self._ended)
        for pressable in self._others:
            _show(pressable, not self._ended)
        _show(self._again, self._ended)
        self.table.value = ""
        return self._review() if self._ended else self._hand(self.match)

    def _review(self) -> Frame:
        costs = [self._worded(cost) for cost in self.match.review]
        rows = [
            [f"{c.hand}. {c.spot}", c.action, c.best, "?" if c.cost is None else f"{c.cost:.2f}"]
            for c in costs
        ]
        table = TextTable(["Every decision, by hand", "You chose", "Best", "Cost (chips)"], rows)
        self.table.value = table._repr_html_().replace("14px", "13px;width:100%") * bool(rows)
        dear = sorted((c for c in costs if (c.cost or 0) >= 0.005), key=lambda c: -(c.cost or 0))
        body = text(12, 14, "Your costliest decisions", size=14, anchor="start", bold=True)
        if bars := [
            (f"Hand {c.hand}: {c.action}, not {c.best}", c.cost or 0, f"{c.cost:.2f} chips")
            for c in dear[:6]
        ]:
            body += moved(0, 32, _bars(bars, 230, GOLD))
        picture = Picture(WIDTH, 40 + 26 * len(bars), body, "Bars of the costliest decisions.")
        caption = (
            f"{_score(self.match)}\nDecisions: {len(costs)}, of which {len(dear)} gave up value: "
            f"**{sum(c.cost or 0 for c in costs):.2f} chips in all.** {self._basis}"
        )
        return Frame(caption, picture=picture if bars else None)

    def _labels(self) -> dict[str, str]:
        return {name: name for name in self.match.choices}

    def _worded(self, cost: Cost) -> Cost:
        return cost

    def _start(self, **settings: Any) -> Any:
        raise NotImplementedError

    def _hand(self, match: Any) -> Frame:
        raise NotImplementedError


def _score(match: GameMatch | HoldemMatch) -> str:
    won = figure(float(sum(match.results)), 0, signed=True)
    return f"Hands: {len(match.results)}. Chips won: {won}."


@cache
def _game(name: str) -> Game:
    return kuhn.game() if name == "Kuhn" else load_game("leduc")


def _spoken(moves: Sequence[str]) -> list[str]:
    """Poker's words for Kuhn's or Leduc's moves. A card among them starts a new round."""
    words, facing = list[str](), False
    for move in moves:
        words.append(action_name(leduc_action_name(move, facing), facing))
        facing = words[-1] in ("bet", "raise")
    return words


def _action(label: str, action: str) -> str:
    return _spoken([*label.split()[2:], action])[-1]


def _spot(label: str) -> str:
    """An information set's label in words."""
    _, held, *moves = label.split()
    story = ", ".join(f"board {w}" if w in CARD_NAMES else w for w in _spoken(moves))
    return f"{CARD_NAMES[held]}, {f'after {story}' if moves else 'first to act'}"


class GamePanel(_MatchPanel):
    """Kuhn or Leduc poker against one of the trainer's characters."""

    _basis = "The costs are exact, against the way this opponent was playing at the time."

    def __init__(self, seed: int | None = None) -> None:
        sample = GameMatch(_game("Kuhn"), trainer.game_bot(_game("Kuhn"), "learner", 1), 1)
        _bet_blindly(sample)
        names = sorted(trainer.CHARACTERS, key=lambda name: name != "learner")
        opponents = widgets.Dropdown(description="Opponent", options=names)
        super().__init__(
            seed,
            [button("Play 30 wild hands for me", lambda: _bet_blindly(self.match))],
            alt="A hand of Kuhn poker against the learner, and what it has noticed.",
            controls={"game": choice("Game", ["Kuhn", "Leduc"]), "opponent": opponents},
            still=self._hand(sample),
        )

    def _start(self, **settings: Any) -> GameMatch:
        game = _game(settings["game"])
        return GameMatch(game, trainer.game_bot(game, settings["opponent"], self._seed), self._seed)

    def _labels(self) -> dict[str, str]:
        return {name: _action(self.match.situation, name) for name in self.match.choices}

    def _worded(self, cost: Cost) -> Cost:
        action, best = (_action(cost.spot, name) for name in (cost.action, cost.best))
        return cost._replace(spot=_spot(cost.spot), action=action, best=best)

    def _hand(self, match: GameMatch) -> Frame:
        moves, seat = [move for _, move in match.steps], match.seat
        words, story = _spoken(moves[2:]), []
        for (node, _), word in zip(match.steps[2:], words, strict=True):
            if word in CARD_NAMES:
                story.append(f"The board is a {CARD_NAMES[word]}.")
            else:
                story.append(
                    f"You {word}." if getattr(node, "player", 0) == seat else f"It {word}s."
                )
        theirs = moves[1 - seat] if match.over and words[-1] != "fold" else None
        felt = {"fill": "#e9efe6", "stroke": FAINT}
        body = shape("rect", x=1, y=4, width=WIDTH - 2, height=136, rx=66, **felt)
        places = [(150, moves[seat], f"You, player {seat + 1}"), (WIDTH - 150, theirs, "The bot")]
        places += [(WIDTH // 2 - 55, word, "Board") for word in words if word in CARD_NAMES]
        for x, rank, name in places:
            body += card(x - 32, 16, rank) + text(x, 123, name, bold=True)
        pot, x = _pot(words, match.game is _game("Kuhn")), WIDTH // 2 + 55 * (len(places) - 2)
        for chip in range(min(pot, 10)):
            body += shape("ellipse", cx=x, cy=94 - 7 * chip, rx=19, ry=8, fill=GOLD, stroke="white")
        body += text(x, 123, f"Pot: {pot} chips", fill=MUTED)
        held = f"You hold the {CARD_NAMES[moves[seat]]}."
        end = f"**{match.log[-1] if match.over else 'Your turn.'}**"
        lines = [" ".join([held, *story, end]), _score(match)]
        if isinstance(match.bot, trainer.LearningBot):
            notes = [
                re.sub(
                    r"At (.+) you (\w+)", lambda m: f"{_spot(m[1])}: you {_action(m[1], m[2])}", f
                )
                for f in match.bot.findings()
            ]
            lines += ["**What it has noticed:**" + " nothing yet." * (not notes), *notes]
        alt = f"{held} The bot holds {f'the {CARD_NAMES[theirs]}' if theirs else 'a hidden card'}."
        return Frame("\n".join(lines), picture=Picture(WIDTH, 146, body, alt))


def _pot(words: Sequence[str], is_kuhn: bool) -> int:
    pot, size = 2, 1 if is_kuhn else 2
    for word in words:
        size *= 2 if word in CARD_NAMES else 1
        pot += size * {"bet": 1, "call": 1, "raise": 2}.get(word, 0)
    return pot


def _bet_blindly(match: GameMatch, hands: int = 30) -> None:
    for _ in range(hands):
        if match.over:
            match.deal()
        while not match.over:
            match.play(match.choices[-1])


class HoldemPanel(_MatchPanel):
    """Heads-up no-limit against the thinker, which gives its reasons after each hand."""

    _basis = "The costs are the thinker's estimates from your cards, and as rough as it is."

    def __init__(self, seed: int | None = None) -> None:
        sample = HoldemMatch(trainer.Thinker(1), 1)
        while not sample.over:
            sample.play("all in" if sample.view.board else "call")
        super().__init__(
            seed,
            alt="A hand of no-limit hold'em against the thinker, and its reasons.",
            controls={"stack": choice("Stacks (big blinds)", {"100": 100, "30": 30, "10": 10})},
            still=self._hand(sample),
        )

    def _start(self, **settings: Any) -> HoldemMatch:
        return HoldemMatch(trainer.Thinker(self._seed), self._seed, settings["stack"])

    def _labels(self) -> dict[str, str]:
        legal = self.match.view.legal
        return {
            name: name.replace("raise", "raise to").replace("call", f"call {legal.to_call}")
            + " (all in)" * name.endswith(f" {legal.max_raise_to}")
            for name in self.match.choices
        }

    def _hand(self, match: HoldemMatch) -> Frame:
        *story, end = match.log if match.over else [*match.log, "Your turn."]
        lines = [" ".join([*story, f"**{end}**"]), _score(match)]
        if match.reasons:
            lines += ["**What it was thinking:**", *match.reasons]
        return Frame("\n".join(lines), picture=draw_table(match.view, match.seat))
