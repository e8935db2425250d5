"""Notebook 13: The trainer."""

from pokerlib.course.chapters.practice.checks import (
    check_bot,
    check_deals,
    check_fold_cost,
    check_step,
)
from pokerlib.course.chapters.practice.figures import LEARNERS, arena, interval_chart, staircase
from pokerlib.course.chapters.practice.match_panels import GamePanel, HoldemPanel
from pokerlib.course.chapters.practice.progress_page import ProgressPage, simulated_learner
from pokerlib.course.chapters.practice.quiz_panel import QuizPanel

__all__ = [
    "LEARNERS",
    "arena",
    "check_bot",
    "check_deals",
    "check_fold_cost",
    "check_step",
    "holdem_match",
    "interval_chart",
    "progress",
    "quiz",
    "simulated_learner",
    "small_match",
    "staircase",
]

quiz, small_match, holdem_match, progress = QuizPanel, GamePanel, HoldemPanel, ProgressPage
