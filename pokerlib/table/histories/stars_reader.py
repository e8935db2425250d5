"""One hand of PokerStars text, as PHH fields."""

import datetime
import re
from collections import defaultdict
from contextlib import suppress
from decimal import Decimal
from typing import Any

from pokerlib.table.errors import HistoryError

HEADER = re.compile(r"(?:PokerStars|Poker Stars)[\w .]{0,30}? (?:Hand|Game) #(\d{1,30}):(.*)")
_MONEY = r"[^\d\s(]{0,3}(\d[\d,]*(?:\.\d+)?)"
_SEAT = re.compile(
    rf"Seat (\d{{1,2}}): (.+) \({_MONEY} in chips(?:, [^()]*)?\)(?: is sitting out| out of hand.*)?"
)
_LIMIT = r"(?: and is all-in| and has reached the \S+ cap)?"
_POSTS = "small blind|big blind|the ante|straddle|small & big blinds"
_CARDS = r"\[([^\]]*)\]"
# What may follow a player's name, and what it means.
_SAYINGS = [
    (kind, re.compile(pattern))
    for kind, pattern in {
        "chat": r' said, "(.*)"',
        "post": rf": posts ({_POSTS}) {_MONEY}{_LIMIT}",
        "fold": rf": folds(?: {_CARDS})?",
        "check": r": checks",
        "call": rf": calls {_MONEY}{_LIMIT}",
        "wager": rf": (?:bets|raises \S+ to) {_MONEY}{_LIMIT}",
        "show": rf": shows {_CARDS}(?: \([^()]*\))?",
        "muck": r": mucks hand",
        "collect": rf" collected {_MONEY} from (?:main |side )?pot(?:-\d+)?",
        "cash out": r" cashed out the hand.*",
        "garbled": r": (?:posts|calls|bets|raises|shows)\b.*",
    }.items()
]
_STREET = re.compile(
    r"\*\*\* (FIRST |SECOND |THIRD |FOURTH )?(?:FLOP|TURN|RIVER) \*\*\* .*?\[([^\]]*)\]"
)
_RUNS = {"SECOND ": 2, "THIRD ": 3, "FOURTH ": 4}


def _money(text: str) -> Decimal:
    if not re.fullmatch(r"(\d+|\d{1,3}(,\d{3})+)(\.\d+)?", text):
        raise HistoryError(f"Cannot tell what amount {text!r} is. Write decimals with a point.")
    return Decimal(text.replace(",", ""))


def read_hand(lines: list[tuple[int, str]]) -> tuple[dict[str, Any], list[int]]:
    """The fields, and the line of each action. `lines` are numbered, stripped and not blank."""
    hand = _Hand(lines[0][1])
    for number, line in lines[1:]:
        try:
            hand.read(number, line)
        except HistoryError as error:
            raise HistoryError(error.problem, line=number) from None
    return hand.fields()


class _Hand:
    def __init__(self, header: str) -> None:
        found = HEADER.match(header)
        self.title = title = found[2] if found else ""
        if not re.search(r"(?<!\+ )Hold['’]em No Limit", title):
            game = re.sub(r"Tournament #\d+,|\(.*| - .*", "", title).strip()
            raise HistoryError(f"The game is {game!r:.60}. Only no-limit hold'em is read.")
        stakes = re.search(rf"\({_MONEY}/{_MONEY}", title)
        if not stakes:
            raise HistoryError("The first line gives no blinds, such as ($0.05/$0.10).")
        self.big_blind = self.min_bet = _money(stakes[2])
        self.extra: dict[str, Any] = {"venue": "PokerStars"}
        if symbol := re.match(r"\((\D+)", stakes[0]):
            self.extra["currency_symbol"] = symbol[1]
        if when := re.search(r"(\d{4})/(\d\d?)/(\d\d?) (\d\d?):(\d\d):(\d\d) ?([A-Z]*)", title):
            year, month, day, hour, minute, second = map(int, when.groups()[:6])
            with suppress(ValueError):
                self.extra |= {"year": year, "month": month, "day": day}
                self.extra["time"] = datetime.time(hour, minute, second)
                self.extra["time_zone_abbreviation"] = when[7]
        self.button, self.part = 0, "seats"
        self.seats: dict[str, tuple[int, Decimal]] = {}
        self.blinds: dict[str, Decimal] = {}
        self.posted: dict[str, str] = {}  # who posted the small and the big blind proper
        self.antes: dict[str, Decimal] = defaultdict(Decimal)
        self.bets: dict[str, Decimal] = defaultdict(Decimal)
        self.won: dict[str, Decimal] = defaultdict(Decimal)
        self.holes: dict[str, list[str]] = defaultdict(list)
        self.dealt: set[str] = set()
        self.moves: list[tuple[int, str | None, str]] = []
        self.dead_blinds = False

    def read(self, number: int, line: str) -> None:
        if self.part == "seats":
            if not self.seats and (
                table := re.match(r"Table '(.*)'.*Seat #(\d{1,2}) is the", line)
            ):
                self.extra["table"], self.button = table[1], int(table[2])
                return
            if seat := _SEAT.fullmatch(line):
                if seat[2] in self.seats:
                    raise HistoryError(f"Two seats have the name {seat[2]!r}.")
                self.seats[seat[2]] = int(seat[1]), _money(seat[3])
                return
            self.part = "play" if self.seats else "seats"
        if self.part == "summary":
            self._summary(line)
            return
        # Names may hold anything, so a line is split by the names at the table, longest first.
        for name in sorted(filter(line.startswith, self.seats), key=len, reverse=True):
            for kind, pattern in _SAYINGS:
                if said := pattern.fullmatch(line, len(name)):
                    self._player(number, name, kind, said)
                    return
        if line == "*** SUMMARY ***":
            self.part = "summary"
        elif street := _STREET.fullmatch(line):
            if street[1] in _RUNS:
                self.extra["_runs"] = _RUNS[street[1]]
            self.moves.append((number, None, f"db {street[2]}"))
            self.bets.clear()
        elif dealt := re.fullmatch(r"Dealt to (.+) \[([^\]]*)\]", line):
            self._learn(dealt[1], dealt[2])
        elif chat := re.fullmatch(r'Dealer said, "(.*)"', line):
            self.moves.append((number, None, f"m {chat[1]}"))

    def _learn(self, name: str, cards: str | None) -> None:
        self.holes[name] += [card for card in (cards or "").split() if card not in self.holes[name]]

    def _player(self, number: int, name: str, kind: str, said: re.Match[str]) -> None:
        if kind == "garbled":
            raise HistoryError(f"Cannot read the action {said.string!r:.80}.")
        if kind == "cash out":
            raise HistoryError("A player cashed out, which is a bet with the room and not the pot.")
        if kind != "chat":
            self.dealt.add(name)
        if kind in ("fold", "show"):
            self._learn(name, said[1])
        words = {"fold": "f", "check": "cc 0", "muck": "sm"}.get(kind)
        if kind == "post":
            self._post(name, said[1], _money(said[2]))
        elif kind == "collect":
            self.won[name] += _money(said[1])
        elif kind in ("chat", "show"):
            words = f"{'m' if kind == 'chat' else 'sm'} {said[1]}"
        elif kind == "wager":
            self.bets[name] = _money(said[1])
            words = f"cbr {self.bets[name]}"
        elif kind == "call":
            words, high = f"cc {_money(said[1])}", max(self.bets.values(), default=0)
            self.bets[name] += _money(said[1])
            if 0 < high < self.bets[name] <= self.big_blind:
                # The room asks for a full big blind even when it was posted short. PHH asks only
                # for the highest bet, so there the first to call makes a small raise.
                words, self.min_bet = (
                    f"cbr {self.bets[name]}",
                    min(self.min_bet, self.bets[name] - high),
                )
        if words:
            self.moves.append((number, name, words))

    def _post(self, name: str, what: str, amount: Decimal) -> None:
        late = what in self.posted or (what == "small blind" and "big blind" in self.posted)
        live, dead = amount, Decimal(0)
        if what == "the ante" or (what == "small blind" and late):
            live, dead = dead, live
        elif what == "small & big blinds":
            live, dead, late = min(amount, self.big_blind), max(dead, amount - self.big_blind), True
        elif what != "straddle":
            self.posted.setdefault(what, name)
        self.dead_blinds |= bool(dead) and what != "the ante"
        self.antes[name] += dead
        if live:
            self.bets[name], self.blinds[name] = live, -live if late else live

    def _summary(self, line: str) -> None:
        if total := re.match(rf"Total pot .*?\| Rake {_MONEY}", line):
            self.extra["_rake"] = _money(total[1])
            pots = re.findall(rf"(?:Main|Side) pot(?:-\d+)? {_MONEY}", line)
            self.extra["_pots"] = list(map(_money, pots))
        for name, (seat, _) in self.seats.items():
            fate = line.removeprefix(f"Seat {seat}: {name} ")
            if fate != line and (cards := re.search(rf"(?:mucked|showed) {_CARDS}", fate)):
                self._learn(name, cards[1])

    def fields(self) -> tuple[dict[str, Any], list[int]]:
        if "_rake" not in self.extra:
            raise HistoryError("The hand is cut off: it has no summary with the pot and the rake.")
        names = sorted(self.dealt, key=lambda n: (self.seats[n][0] <= self.button, self.seats[n]))
        if len(names) == 2 and names[1] == self.posted.get("big blind"):
            names.reverse()
        listed = names[::-1] if len(names) == 2 else names
        stacks = playable = [self.seats[name][1] for name in names]
        if cap := re.search(rf"{_MONEY} Cap", self.title):
            playable = [min(stack, _money(cap[1])) for stack in stacks]
        seat = {name: f"p{i + 1}" for i, name in enumerate(names)}
        first = self.moves[0][0] if self.moves else 0
        moves = [
            (first, f"d dh {seat[name]} {''.join([*self.holes[name], '??', '??'][:2])}")
            for name in names
        ]
        moves += [
            (number, f"{'d' if name is None else seat[name]} {words}")
            for number, name, words in self.moves
            if name is None or name in seat
        ]
        antes = [self.antes[name] for name in listed]
        return {
            "variant": "NT",
            "ante_trimming_status": sum(map(bool, antes)) > 1 and not self.dead_blinds,
            "antes": antes,
            "blinds_or_straddles": [self.blinds.get(name, 0) for name in listed],
            "min_bet": self.min_bet,
            "starting_stacks": playable,
            "_behind": [stack - part for stack, part in zip(stacks, playable, strict=True)],
            "actions": [action for _, action in moves],
            "players": names,
            "seats": [self.seats[name][0] for name in names],
            "winnings": [self.won[name] for name in names],
            **self.extra,
        }, [number for number, _ in moves]
