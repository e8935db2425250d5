"""`new_hand`: checks the stakes, shuffles, and hands over to the rules."""

import random
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from pokerlib._checks import generator, real, whole
from pokerlib.errors import InputError
from pokerlib.table.actions import NAMES
from pokerlib.table.errors import ConfigError
from pokerlib.table.reducer import start
from pokerlib.table.state import Chips, Setup, State

MAX_PLAYERS = 10
MAX_CHIPS = 10**24
MAX_NAME = 200


def chips(name: str, amount: Any, least: int = 0, most: int = MAX_CHIPS) -> int:
    """`amount` as a whole number within its bounds, or a ConfigError."""
    if type(amount) is int and least <= amount <= most:
        return amount
    try:
        return whole(name, amount, least, most)
    except InputError as error:
        raise ConfigError(str(error).replace(f" to {MAX_CHIPS:,}", " up")) from None


def percent(name: str, value: Any) -> Fraction:
    try:
        real(name, value, 0, 100)
    except InputError as error:
        raise ConfigError(str(error)) from None
    return Fraction(str(value) if value else 0)


def check_name(what: str, name: Any) -> str:
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME:
        raise ConfigError(f"{what} must be a text of 1 to {MAX_NAME} characters, not {name!r:.40}.")
    return name


def _listed(name: str, values: Any, count: int | None, least: int) -> Chips:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ConfigError(f"{name} must be a list with a number for each player.")
    what = f"Each of {name}"
    amounts = tuple([chips(what, value, least) for value in values])
    if count is not None and len(amounts) != count:
        raise ConfigError(f"{name} has {len(amounts)} entries, and there are {count} players.")
    return amounts


def new_hand(
    starting_stacks: Sequence[int],
    blinds_or_straddles: Sequence[int],
    antes: Sequence[int] | None = None,
    min_bet: int | None = None,
    seed: int | random.Random | None = None,
    *,
    players: Sequence[str] | None = None,
    ante_trimming_status: bool = False,
    rake_percent: float | Fraction = 0,
    rake_cap: int | None = None,
    rakes: Sequence[int] | None = None,
    runs: int = 1,
    deck: Sequence[str] | None = None,
) -> State:
    """A hand with its antes and blinds posted. The fields are those of PHH, a list entry a player.

    Antes all go to the main pot, as suits a big-blind ante, unless `ante_trimming_status` is set:
    then a player who is short of the ante wins only as much from each as they paid. `min_bet`
    defaults to the big blind. `rakes` fixes each pot's rake instead of `rake_percent`. An all-in
    board is dealt `runs` times. `deck` is the order to deal in, instead of a shuffle from `seed`.
    """
    stacks = _listed("starting_stacks", starting_stacks, None, 1)
    if not 2 <= (count := len(stacks)) <= MAX_PLAYERS:
        raise ConfigError(f"A hand needs 2 to {MAX_PLAYERS} players, not {count}.")
    blinds = _listed("blinds_or_straddles", blinds_or_straddles, count, -MAX_CHIPS)
    names = [f"p{seat + 1}" for seat in range(count)] if players is None else players
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != count:
        raise ConfigError(f"players must be a list of {count} names.")
    setup = Setup(
        stacks,
        blinds,
        (0,) * count if antes is None else _listed("antes", antes, count, 0),
        chips("min_bet", max(blinds[:2]) if min_bet is None else min_bet, 1),
        tuple([check_name("A player's name", name) for name in names]),
        bool(ante_trimming_status),
        percent("rake_percent", rake_percent),
        None if rake_cap is None else chips("rake_cap", rake_cap),
        None if rakes is None else _listed("rakes", rakes, None, 0),
        chips("runs", runs, 1, 4),
    )
    if deck is None:
        source = random.SystemRandom() if seed is None else generator(seed)
        deck = sorted(NAMES, key=lambda _: source.random())
    elif len(set(deck)) < len(deck) or not set(deck) <= set(NAMES):
        raise ConfigError("deck must list different cards, by names such as 'As'.")
    return start(setup, tuple(deck))
