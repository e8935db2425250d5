"""A record as PHH's fields. Every format is read into those, and written from them."""

import json
import re
from decimal import Decimal
from typing import Any

from pokerlib.table.actions import parse
from pokerlib.table.errors import HistoryError
from pokerlib.table.histories.record import HandRecord
from pokerlib.table.state import UNKNOWN

#: Fields that say where and when a hand was played. They are carried along unread.
DETAILS = (
    *("author", "event", "url", "venue", "city", "region", "country", "level", "table", "seats"),
    *("seat_count", "year", "month", "day", "time", "time_zone", "time_zone_abbreviation"),
    *("currency", "currency_symbol"),
)


def to_fields(record: HandRecord) -> dict[str, Any]:
    """The record as PHH's fields, with ours marked by an underscore as the standard asks."""
    state, setup, money = record.state, record.state.setup, record.money

    def stacks(chips: tuple[int, ...]) -> list[Any]:
        unknown = Decimal("inf")
        return [unknown if p in record.unknown_stacks else money(c) for p, c in enumerate(chips)]

    fields = {
        "variant": "NT",
        "ante_trimming_status": setup.ante_trimming_status,
        "antes": list(map(money, setup.antes)),
        "blinds_or_straddles": list(map(money, setup.blinds_or_straddles)),
        "min_bet": money(setup.min_bet),
        "starting_stacks": stacks(setup.starting_stacks),
        "actions": [
            re.sub(r"^(p\d+ cbr )(\d+)$", lambda m: f"{m[1]}{money(int(m[2]))}", action)
            for action in state.actions
            if not action.startswith("d win")  # the recorded result tells a reader as much
        ],
        "hand": record.hand,
        "players": list(record.players),
        **record.details,
        "_runs": setup.runs if state.earlier_boards else None,
        "_behind": list(map(money, record.behind)) if any(record.behind) else None,
    }
    if state.result:
        fields |= {"finishing_stacks": stacks(state.stacks), "winnings": record.winnings}
        if state.rake:
            fields["_rake"] = record.rake
            pairs = zip(state.result.pots, state.result.rakes, strict=True)
            fields["_pots"] = [money(pot.amount - rake) for pot, rake in pairs]
    return {name: value for name, value in fields.items() if value is not None}


def standard_actions(record: HandRecord, actions: list[str]) -> list[str]:
    """`actions` as any PHH reader takes them.

    The standard has no chat, and one show or muck for each player, before an all-in's run-out.
    Anything more goes into commentary, which `from_commentary` reads back.
    """
    if record.state.earlier_boards:
        raise HistoryError("PHH cannot hold a hand that was run twice. Write JSON or PokerStars.")
    steps = [
        (before, parse(action))
        for before, action in zip(record.states(), record.state.actions, strict=False)
        if not action.startswith("d win")
    ]
    last_word = {
        move.player: i
        for i, (before, move) in enumerate(steps)
        if move.verb == "sm" and before.showdown and UNKNOWN in before.shown[move.player or 0]
    }
    for i, (before, move) in enumerate(steps):  # a winner may show when all the others have gone
        whole = move.verb == "sm" and UNKNOWN not in move.cards
        if whole and before.finished and before.in_hand == (move.player,):
            last_word.setdefault(move.player, i)
    closed = next((i for i, (before, _) in enumerate(steps) if before.showdown), len(steps))
    written = []
    for i, ((before, move), action) in enumerate(zip(steps, actions, strict=True)):
        counts = last_word.get(move.player) == i
        if move.verb == "m" or (move.verb == "sm" and not counts):
            action = f"# {json.dumps(action, ensure_ascii=not action.isprintable())}"
        written.append((closed - 0.5 if counts and not before.finished else i, action))
    return [action for _, action in sorted(written, key=lambda pair: pair[0])]


def from_commentary(action: str) -> str:
    """The chat or show that `standard_actions` put into commentary; any other action as it is."""
    if re.match(r'# "(d|p\d+) s?m ', action):
        try:
            return str(json.loads(action[2:]))
        except ValueError:
            pass
    return action
