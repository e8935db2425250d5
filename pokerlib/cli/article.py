"""`pokerlib article`"""

import json
from fractions import Fraction
from typing import Annotated

import typer

from pokerlib import article, expected_value, kuhn
from pokerlib._display import TextTable
from pokerlib.cli.options import Json


def article_command(
    seed: Annotated[int, typer.Option(help="Seeds the deals.")] = article.SEED,
    as_json: Json = False,
) -> None:
    """Recompute the article's figures."""
    learner = kuhn.Learner(seed)
    rows = article.run(learner)
    if as_json:
        print(json.dumps([row._asdict() for row in rows], indent=2))
        return
    published = article.published() if seed == article.SEED else None
    print(f"CFR on Kuhn poker, seed {seed}. Gains and values are in chips a hand.\n")
    print(article.table(rows, published["rows"] if published else None), end="\n\n", flush=True)

    last, strategy = rows[-1], learner.average()
    played = kuhn.simulate(strategy, article.HANDS, learner.random)
    figures = [
        ("King's bet rate over the Jack's", "king_to_jack", last.king_bets / last.jack_bets, 2),
        ("Queen calls after checking", "queen_calls", strategy["p1 Q pass bet"]["bet"], 3),
        ("Jack's bet rate plus 1/3", "jack_plus_a_third", last.jack_bets + 1 / 3, 3),
        ("Queen bets first", "queen_bets", strategy["p1 Q"]["bet"], 5),
        (f"Value over {played.hands:,} simulated hands", "simulated_value", played.mean, 4),
        ("Value of an equilibrium", "textbook_value", float(_value(Fraction(0))), 4),
    ]
    header = [f"After {last.iterations:,} iterations", "computed now"]
    lines = [
        [name, f"{value:.{digits}f}", *([f"{published[key]:.{digits}f}"] if published else [])]
        for name, key, value, digits in figures
    ]
    print(TextTable([*header, "published"] if published else header, lines))
    print(f"\nThe simulation's standard error is {played.error:.4f}.")
    for alpha in (Fraction(0), Fraction(1, 6), Fraction(1, 3)):
        print(f"The equilibrium with a Jack rate of {alpha} has the exact value {_value(alpha)}.")


def _value(alpha: Fraction) -> Fraction:
    return Fraction(expected_value(kuhn.game(), kuhn.equilibrium(alpha))[0])
