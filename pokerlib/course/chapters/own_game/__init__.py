"""Notebook 09: Write your own game."""

from pokerlib.course.chapters.own_game.checks import (
    check_face_up,
    check_fair,
    check_peek,
    check_spoiler,
    check_ties,
)
from pokerlib.course.chapters.own_game.edits import edited
from pokerlib.course.chapters.own_game.figures import Editor, editor, kingmaker, leduc_race

__all__ = [
    "Editor",
    "check_face_up",
    "check_fair",
    "check_peek",
    "check_spoiler",
    "check_ties",
    "edited",
    "editor",
    "kingmaker",
    "leduc_race",
]
