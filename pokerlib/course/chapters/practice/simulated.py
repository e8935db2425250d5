"""A simulated learner who answers the real quiz, with a fault that they then partly mend."""

import random
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pokerlib import trainer
from pokerlib.trainer.progress import Answer, Summary

QUESTIONS = 200  # before the mend, and as many after


class History(NamedTuple):
    before: Summary
    after: Summary
    answers: list[Answer]


def _first_thought(equity: float, rng: random.Random) -> float:
    """Overconfident: every equity is pushed away from one half, and blurred a little."""
    return equity**2 / (equity**2 + (1 - equity) ** 2) + rng.gauss(0, 0.02)


def towards_the_middle(guess: float) -> float:
    return guess + (0.5 - guess) / 4


@cache
def simulated_learner() -> History:
    """Their progress at first, and after they have begun to move guesses `towards_the_middle`."""
    rng, summaries = random.Random(13), []
    with tempfile.TemporaryDirectory() as folder:
        progress = trainer.Progress(Path(folder) / "progress.sqlite")
        topics = ["equity/hand"] * 4 + ["frequency", "bet_value"]
        quiz = trainer.Quiz(progress, skills=topics, seed=rng)
        for mended in (False, True):
            for _ in range(QUESTIONS):
                question = quiz.next()
                if question.unit != "%":
                    quiz.answer(round(question.answer + rng.gauss(0, 8)))
                    continue
                if question.skill == "equity":
                    guess = _first_thought(question.answer, rng)
                    guess = towards_the_middle(guess) if mended else guess
                else:
                    guess = question.answer + rng.gauss(0, 0.03)
                quiz.answer(f"{min(1, max(0, guess)):.0%}")
            summaries.append(progress.summary())
        return History(summaries[0], summaries[1], progress.answers())


def first_guesses() -> list[tuple[float, float]]:
    """The (guess, truth) of each equity question before the mend."""
    answers = simulated_learner().answers[:QUESTIONS]
    return [(a.guess or 0, a.truth or 0) for a in answers if a.skill == "equity"]
