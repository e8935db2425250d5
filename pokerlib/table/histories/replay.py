"""From a hand's PHH fields to a record, by playing it through the engine."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from pokerlib.table.actions import parse
from pokerlib.table.errors import HistoryError, TableError
from pokerlib.table.histories.fields import DETAILS, from_commentary
from pokerlib.table.histories.record import EXACT, HandRecord
from pokerlib.table.histories.settling import settled
from pokerlib.table.reducer import apply
from pokerlib.table.setup import new_hand
from pokerlib.table.state import UNKNOWN, State

STAND_IN = 10**18  # chips, for a stack that is unknown
MAX_DECIMALS = 8
MAX_ACTIONS = 2000
VARIANTS = {
    "FT": "fixed-limit Texas hold'em",
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "fixed-limit Omaha high-low",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high-low",
    "FR": "razz",
    "N2L1D": "deuce-to-seven single draw",
    "F2L3D": "deuce-to-seven triple draw",
    "FB": "badugi",
}
_LISTS = ("antes", "blinds_or_straddles", "starting_stacks", "finishing_stacks", "winnings")
_AMOUNT = re.compile(r"(\s*p\d+\s+(?:cbr|cc)\s+)([^\s#]+)")


def from_fields(fields: Mapping[str, Any], lines: Sequence[int] = ()) -> HandRecord:
    """`lines` gives each action's line, for a poker room's text. Rooms print some things that the
    rules do not ask for, and those are put in order."""
    if (variant := fields.get("variant", "NT")) != "NT":
        name = VARIANTS.get(str(variant), "another game")
        raise HistoryError(f"The variant {variant!r} is {name}. Only no-limit hold'em is read.")
    for key in ("variant", "blinds_or_straddles", "min_bet", "starting_stacks", "actions"):
        if key not in fields:
            raise HistoryError(f"The field {key!r} is missing.")
    written = fields["actions"]
    if not isinstance(written, list) or not all(isinstance(action, str) for action in written):
        raise HistoryError("actions must be a list of texts.")
    if len(written) > MAX_ACTIONS:
        raise HistoryError(f"The hand has over {MAX_ACTIONS:,} actions, the limit.")
    money = {
        key: _amounts(key, fields[key]) for key in (*_LISTS, "_behind", "_pots") if key in fields
    }
    money |= {key: _amounts(key, [fields[key]]) for key in ("min_bet", "_rake") if key in fields}
    wagers = {m[2]: _amounts("actions", [m[2]])[0] for m in map(_AMOUNT.match, written) if m}
    finite = [x for x in sum(money.values(), list(wagers.values())) if x.is_finite()]
    places = max(max(0, -int(x.normalize(EXACT).as_tuple().exponent)) for x in finite)
    if places or "currency_symbol" in fields:
        places = max(places, 2)

    def scaled(amount: Decimal) -> int:
        return int(amount.scaleb(places, EXACT)) if amount.is_finite() else STAND_IN

    chips = {key: tuple(map(scaled, amounts)) for key, amounts in money.items()}
    actions = [
        f"{m[1]}{scaled(wagers[m[2]])}" if (m := _AMOUNT.match(action)) else from_commentary(action)
        for action in written
    ]
    state = new_hand(
        chips["starting_stacks"],
        chips["blinds_or_straddles"],
        chips.get("antes"),
        chips["min_bet"][0],
        players=fields.get("players"),
        ante_trimming_status=fields.get("ante_trimming_status", False),
        runs=fields.get("_runs", 1),
        deck=(),
    )
    for key in ("finishing_stacks", "winnings", "_behind"):
        if key in chips and len(chips[key]) != len(state.stacks):
            raise HistoryError(
                f"{key} needs one entry for each of the {len(state.stacks)} players."
            )
    hand = fields.get("hand")
    record = HandRecord(
        _play(state, actions, written, lines, places),
        hand if isinstance(hand, int | None) else str(hand),
        Decimal(1).scaleb(-places),
        {key: fields[key] for key in DETAILS if key in fields},
        chips.get("_behind", ()),
        tuple(p for p, stack in enumerate(money["starting_stacks"]) if stack.is_infinite()),
    )
    return settled(record, chips)


def _amounts(key: str, values: Any) -> list[Decimal]:
    if not isinstance(values, list):
        raise HistoryError(f"{key} must be a list with a number for each player.")
    amounts = []
    for value in values:
        try:
            amount = Decimal("inf" if value is None else str(value))
            if not (amount == Decimal("inf") and key.endswith("_stacks")):
                if abs(amount) > 10**15:
                    raise InvalidOperation
                amount = round(amount, MAX_DECIMALS)  # a float's noise ends here
        except InvalidOperation:
            raise HistoryError(f"{key} holds {value!r:.30}, which is not an amount.") from None
        amounts.append(amount)
    return amounts


def _play(
    state: State, actions: list[str], written: list[str], lines: Sequence[int], places: int
) -> State:
    quitters: set[int] = set()  # who folded before their turn, or while all-in

    def catch_up(state: State, player: int | None) -> State:
        """Make the moves that a room leaves out, up to the turn of `player` or the dealer."""
        while (due := state.to_act) not in (None, player) and due is not None:
            others = [p for p in state.in_hand if p != due and state.stacks[p]]
            if due not in quitters and (others or state.bets[due] < max(state.bets)):
                break
            state = apply(state, f"p{due + 1} {'f' if due in quitters else 'cc'}")
        for quitter in sorted(quitters):
            if state.showdown and quitter in state.in_hand and len(state.in_hand) > 1:
                state = apply(state, f"p{quitter + 1} sm")
        return state

    for i, action in enumerate(actions):
        try:
            move = parse(action)
            if move.verb not in ("m", "#"):
                state = catch_up(state, None if move.verb == "sm" else move.player)
            legal, mine = state.legal, move.player == state.to_act
            if lines and move.verb == "f" and not mine:
                quitters.add(move.player or 0)
            elif (
                lines
                and move.verb == "sm"
                and not (state.finished or (state.showdown and move.player in state.in_hand))
            ):
                continue  # cards flashed on folding, which the deal has on record
            elif (
                lines
                and move.verb in ("cbr", "cc")
                and legal
                and mine
                and _only_a_call(state, move.amount, move.verb)
            ):
                state = apply(state, f"p{(move.player or 0) + 1} cc")
            else:
                state = apply(state, action)
        except TableError as error:
            unit = f" Amounts here are in units of {Decimal(1).scaleb(-places)}." * bool(places)
            problem = f"Action {i + 1}, {written[i]!r:.60}: {error}{unit}"
            raise HistoryError(problem, line=lines[i] if lines else 0) from None
    state = catch_up(state, None)
    while len(state.in_hand) == 1 and state.cards_due:  # nobody is left to run the board out for
        state = apply(state, f"d db {UNKNOWN * state.cards_due}")
    if not state.cards_due and all(UNKNOWN not in state.holes[p] for p in state.in_hand):
        while (player := state.to_show) is not None:
            state = apply(state, f"p{player + 1} sm -")
    return state


def _only_a_call(state: State, amount: int | None, verb: str) -> bool:
    """Whether a wager goes beyond what anyone could match, so that the rest would come back."""
    high, player = max(state.bets), state.waiting[0]
    covered = all(state.stacks[p] + state.bets[p] <= high for p in state.in_hand if p != player)
    total = (amount or 0) + (state.bets[player] if verb == "cc" else 0)
    return covered and high <= total <= state.stacks[player] + state.bets[player]
