"""Random legal play, shared by the tests and the benchmark."""

from pokerlib import table
from pokerlib.table import commands


def random_stakes(rng):
    count = rng.randint(2, 9)
    blinds = [5, 10, rng.choice([0, 0, 0, 20]), *[0] * 7][:count]
    antes = rng.choice([[0] * count, [2] * count, [0, 10, *[0] * 8][:count]])
    return {
        "starting_stacks": [rng.randint(1, rng.choice([30, 150, 1000])) for _ in range(count)],
        "blinds_or_straddles": blinds,
        "antes": antes,
        "min_bet": 10,
        "ante_trimming_status": len(set(antes)) == 1 and rng.random() < 0.7,
    }


def random_move(rng, to_call, least, most):
    roll = rng.random()
    if roll < 0.25 and to_call:
        return "f"
    if roll < 0.75 or least is None:
        return "cc"
    return f"cbr {rng.choice([least, least, most, rng.randint(least, most)])}"


def play_out(state, rng):
    while not state.finished:
        if (player := state.to_act) is None:
            state = table.apply(state, commands.deal(state))
        else:
            state = table.apply(state, f"p{player + 1} {random_move(rng, *state.legal)}")
    return state
