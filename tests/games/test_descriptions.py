import codecs
from fractions import Fraction
from pathlib import Path

import pytest

import pokerlib as pl
from pokerlib import kuhn
from pokerlib.errors import LimitError
from pokerlib.games import Terminal, built_in_games

FIXTURE = Path(__file__).parents[1] / "fixtures/description-v1.yaml"
TEXT = built_in_games()["kuhn"].read_text(encoding="utf-8")
BEST = "0 if RANK[hand[0][0]] > RANK[hand[1][0]] else 1"


def edited(*swaps, text=TEXT):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def load(*swaps, text=TEXT):
    return pl.parse_game(edited(*swaps, text=text), source="my.yaml")


def test_the_built_in_kuhn_is_the_articles_game():
    assert pl.load_game("kuhn").root == kuhn.game().root


def test_the_original_description_loads_unchanged(shared):
    path = shared / "sources/kuhn-poker.yaml"
    assert pl.load_game(path).root == kuhn.game().root
    with pytest.raises(pl.PokerError, match=r"\[-1, -1\] after: J to hand\[0\], J to hand\[1\]"):
        load("['J', 'Q', 'K']", "['J', 'J', 'Q', 'K']", text=path.read_text(encoding="utf-8"))


def test_format_1_stays_readable():
    game = pl.load_game(FIXTURE)
    assert (len(game.infosets), pl.solve_exact(game).value) == (
        288,
        pl.solve_exact(pl.load_game("leduc")).value,
    )


@pytest.mark.parametrize(
    ("name", "infosets", "gain"),
    [("kuhn", 12, 11 / 12), ("kuhn3", 48, 2.0625), ("leduc", 288, 4.747222222222222)],
)
def test_built_ins_have_openspiels_figures(name, infosets, gain):
    game = pl.load_game(name)
    assert len(game.infosets) == infosets
    assert pl.best_reply_gain(game, pl.uniform(game)) == pytest.approx(gain)


@pytest.mark.peer
def test_liars_dice_at_six_sides_is_openspiels():
    game = pl.load_game("liars_dice", SIDES=6)
    assert len(game.infosets) == 24_576
    assert sum(isinstance(node, Terminal) for node in game.nodes()) == 147_420
    run = pl.solve(game, iterations=1)
    assert run.gain == pytest.approx(1.5614886463844795)
    run = run.resume(target=1e-3)
    assert abs(run.value + 0.02713178294573644) <= run.gain


def test_leduc_with_suits_has_936_information_sets():
    game = load(
        "[J, J, Q, Q, K, K]", "[Js, Jh, Qs, Qh, Ks, Kh]",
        "RANK[hand[p][0]]", "RANK[hand[p][0][0]]",
        "hand[p] == board", "hand[p][0][0] == board[0][0]",
        "hand[0] == hand[1]", "strength[0] == strength[1]",
        text=FIXTURE.read_text(encoding="utf-8"),
    )  # fmt: skip
    assert len(game.infosets) == 936
    assert pl.best_reply_gain(game, pl.uniform(game)) == pytest.approx(4.747222222222222)


def test_repeated_cards_merge_into_one_outcome():
    root = load("init: [J, Q, K]", "init: [J, J, J, K]").root
    assert (root.outcomes, root.probabilities) == (("J", "K"), (Fraction(3, 4), Fraction(1, 4)))


@pytest.mark.parametrize("bet", ["0.1", "1/10", "1e-1", '"1/10"'])
def test_stakes_are_exact(bet):
    assert load("BET: 1", f"BET: {bet}").root == kuhn.game(bet=Fraction(1, 10)).root


@pytest.mark.parametrize("bet", [0.1, "0.1", "1/10", Fraction(1, 10)])
def test_overrides_are_exact(bet):
    assert pl.load_game("kuhn", BET=bet).root == kuhn.game(bet=Fraction(1, 10)).root


def test_information_sets_follow_what_is_seen():
    face_up = load("visibility: owner", "visibility: public")
    assert (len(face_up.infosets), pl.solve_exact(face_up).value) == (24, 0)
    assert "p2 J Q bet" in face_up.infosets
    blind = load("visibility: owner", "visibility: hidden")
    assert list(blind.infosets) == ["p1", "p1 pass bet", "p2 pass", "p2 bet"]
    assert list(pl.load_game("rps").infosets) == ["p1", "p2"]
    assert len(load("shuffled: true", "shuffled: false").infosets) == 4


@pytest.mark.parametrize(("visibility", "labels"), [("public", 2), ("hidden", 1)])
def test_a_variable_enters_a_label_only_where_it_tells(visibility, labels):
    game = load(
        "  derived:",
        f"    tell: {{type: bool, init: false, visibility: {visibility}}}\n  derived:",
        "  pass:", "      - {op: set, var: tell, value_x: \"hand[0][0] == 'K'\"}\n  pass:",
    )  # fmt: skip
    queens = {label for label in game.infosets if label.startswith("p2 Q bet")}
    assert queens == (
        {"p2 Q bet tell=True", "p2 Q bet tell=False"} if labels == 2 else {"p2 Q bet"}
    )
    assert "p2 K bet" in game.infosets


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"# café\n---\n{text}".encode("cp1252"),
        lambda text: text.replace("\n", "  \n\n").rstrip().encode(),
        lambda text: text.replace("['pass']", "[‘pass’]").encode(),
    ],
)
def test_ordinary_ways_of_saving_change_nothing(save, tmp_path):
    (tmp_path / "My Game.YML").write_bytes(save(TEXT))
    assert pl.load_game(tmp_path / "My Game.YML").root == kuhn.game().root


@pytest.mark.parametrize(
    ("old", "new", "blamed", "cause"),
    [
        ("shuffled", "shufled", "shufled", "Did you mean 'shuffled'"),
        ("actions:", "action:", "action:", "Did you mean 'actions'"),
        ("op: add", "op: ad", "op: ad", "Did you mean 'add'"),
        ("do: deal", "do: dael", "dael", "Did you mean 'deal'"),
        ("as: turn", "as: trun", "trun", "Did you mean 'turn'"),
        ("moves + ['bet']", "movs + ['bet']", "movs", "Did you mean 'moves'"),
        ("moves + ['bet']", "moves + 'bet'", "+ 'bet'", "only to another list"),
        ("shuffled: true", "shuffled: 3", "shuffled", "Expected true or false"),
        ("amount: BET", "amount: [1]", "amount", "Expected a number"),
        ("init: [J, Q, K]", "init: [J]", '"hand[1]"', "deck: it is empty"),
        ("init: [J, Q, K]", "init: [J, Q, A]", "best:", "'A' is not in the table"),
        (BEST, "1 / (turn - turn)", "best:", "divides by zero"),
        (BEST, "best + 1", "best:", "depend on themselves"),
        (BEST, "hand[0][0] = 1", "best:", "compare with =="),
        ('to: "hand[1]"', 'to: "hand[2]"', "hand[2]", "2 is no player"),
        ('to: "hand[1]"', "to: hand", "to: hand}", "Say whose"),
        ("actor_x: turn, ", "", "do: [pass", "Add `actor_x`"),
        ("as: turn", "as: turn\n      until_x: len(moves) == 2", "end:", "flow runs out"),
        ("state:", "utility: {min: -1, max: 1}\nstate:", "utility", "{min: -2, max: 2}"),
        ("else ANTE for", "else 0 for", "else 0 for", "constant sum"),
        ("for p in players]", "for p in [0]]", "else -stake", "must be 2 numbers"),
        ("  BET: 1", "  BET: 1\n  BET: 2", "BET: 2", "twice"),
        ("BET: 1", "BET: 0,5", "BET: 0,5", "Write 2, 0.5 or 1/2"),
        ("  BET: 1", "\tBET: 1", "BET: 1", "not tabs"),
        ("format_version: 1", "format_version: 2", "format_version", "Upgrade"),
        ("ANTE: 1", "ANTE: !!python/object:os.getcwd []", "ANTE: !!", "not allowed"),
        ("  bet:\n", "  bet:\n    if_x: best == 0\n", "do: [pass", "only what they can see"),
    ],
)
def test_a_mistake_names_the_file_the_line_and_the_mend(old, new, blamed, cause):
    lines = edited(old, new).split("\n")
    line = next(n for n, text in enumerate(lines, 1) if blamed in text)
    with pytest.raises(pl.PokerError) as refusal:
        load(old, new)
    assert f"my.yaml, line {line}" in str(refusal.value)
    assert cause in str(refusal.value)


def test_a_fraction_in_an_int_says_which_type_to_use():
    with pytest.raises(pl.PokerError, match="type: number"):
        load("type: number", "type: int", "BET: 1", "BET: 0.5")


@pytest.mark.parametrize(
    "code",
    [
        "__import__('os')",
        "open('notes.txt')",
        "moves.__class__",
        "'{0.__class__}'.format(1)",
        "(lambda: 0)()",
        "f'{moves}'",
        "[x for x in [len]]",
        "[0 for turn.x in [1]]",
        "(x := 1)",
        "state",
        "'%999999999d' % 1",
        "1 << 99",
        "max(*players)",
    ],
)
def test_expressions_are_data(code):
    with pytest.raises(pl.PokerError, match=r"my\.yaml, line \d+"):
        load(BEST, code)


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("0.1 + 0.2 == 3 / 10", True),
        ("[1, 2, 3][4 / 2]", 3),
        ("sum(a * b for a, b in zip([1, 2], [3, 4]) if a > 1)", 8),
        ("['b', 'p', 'b'].count('b') + [5, 6].index(6)", 3),
        ("len(set([1, 1, 2])) * 2 ** -1", 1),
        ("{'x': 7}['x'] % 4 - abs(-1)", 2),
        ("sorted([3, 1, 2])[::-1] == [3, 2, 1]", True),
    ],
)
def test_expressions_mean_what_they_do_in_python(code, value):
    assert load(BEST, f"({BEST}) if ({code}) == {value} else 1 / 0").root == kuhn.game().root


ALIASES = "".join(f"  A{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, 12))


@pytest.mark.parametrize(
    "swaps",
    [
        (BEST, "9 ** 9 ** 9"),
        (BEST, "1e999"),
        (BEST, "[0] * 10 ** 9"),
        (BEST, "[[0] * 4000] * 4000"),
        (BEST, "sum(range(10 ** 30))"),
        (BEST, "sum(0 for a in range(999) for b in range(999) for c in range(999))"),
        (BEST, "-" * 500 + "1"),
        ("ANTE: 1", "ANTE: " + "9" * 5000),
        ("ANTE: 1", "ANTE: " + "[" * 1000 + "]" * 1000),
        ("ANTE: 1", "ANTE: &self [*self]"),
        ("  ANTE: 1\n", f"  ANTE: 1\n  A0: &a0 [0]\n{ALIASES}"),
        ("moves[-2:]", "[]"),
        ("moves[-2:]", "[]", "moves + ['pass']", "[moves, moves]"),
        ("actor_x: turn, do: [pass, bet]", "if_x: false, do: pass"),
        ("init: [J, Q, K]", "init_x: range(4000)", BEST, "0"),
        ("game: kuhn", "game: kuhn\n#" + "x" * 200_000),
    ],
    ids=lambda swaps: swaps[-1][:30],
)
def test_each_limit_refuses(swaps):
    with pytest.raises(LimitError, match=r"my\.yaml"):
        load(*swaps)


def test_the_limit_on_nodes_can_be_set():
    assert len(pl.load_game("kuhn", max_nodes=58).infosets) == 12
    with pytest.raises(LimitError, match="over 57 nodes"):
        pl.load_game("kuhn", max_nodes=57)
