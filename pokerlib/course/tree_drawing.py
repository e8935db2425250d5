"""A game tree, drawn from left to right, with its information sets as dashed links."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from itertools import accumulate, pairwise

from pokerlib.course.drawing import Picture, card, shape, text
from pokerlib.course.theme import (
    CARD_COLOURS,
    FAINT,
    GOLD,
    INK,
    MUTED,
    PAPER,
    PURPLE,
    SERIES,
    WIDTH,
)
from pokerlib.course.words import action_name, figure
from pokerlib.games.strategy import StrategyLike
from pokerlib.games.tree import Chance, Game, Node, Terminal

Path = tuple[str, ...]  # the outcomes and actions that lead to a node
ROW = 19  # pixels between two payoffs
LANE = 17  # pixels between two information sets that run side by side
NARROWEST = 100  # pixels that a branch needs for its label
MOST_LEAVES = 80


def draw_tree(
    game: Game,
    *,
    link: Collection[str] | None = None,
    strategy: StrategyLike | None = None,
    notes: Mapping[Path, str] | None = None,
    lit: Callable[[Path], bool] = lambda _: True,
    start: Path = (),
) -> Picture:
    """Draw `game`, or the part of it after the moves `start`, with player 1's payoffs.

    The information sets in `link` (default: all) are joined by dashes. With a `strategy`, a branch
    is as thick as it is likely. `notes` go beside nodes, and nodes that are not `lit` fade. Of a
    tree with over MOST_LEAVES endings, only the first are drawn.
    """
    root = game.root
    for move in start:
        root = dict(_branches(root))[move]
    places = _lay_out(root, start)
    linked = defaultdict(list)
    for path, (node, _) in places.items():
        if not isinstance(node, Terminal | Chance) and (link is None or node.infoset in link):
            linked[node.infoset].append(path)
    sets = {name: paths for name, paths in linked.items() if len(paths) > 1}
    columns, lanes = _columns(places, sets.values())
    at = {p: (columns[len(p)][0] + LANE * lanes.get(p, 0), y) for p, (_, y) in places.items()}
    edges, marks = "", ""
    for path, (node, _) in places.items():
        x, y = at[path]
        mark = _mark(node, x, y)
        if notes and path in notes:
            dx, dy = (34, 0) if isinstance(node, Terminal) else (13, 0)
            note = text(x + dx, y + dy, notes[path], size=11, anchor="start", bold=True)
            mark += shape("g", note, stroke=PAPER, stroke_width=5, paint_order="stroke")
        marks += shape("g", mark, opacity=1 if lit(path) else 0.2)
        for move, _ in _branches(node):
            if (after := (*path, move)) in at:
                gap = columns[len(path)][1], columns[len(after)][0]
                edge = _edge(node, move, path, at[path], at[after], gap, strategy)
                edges += shape("g", edge, opacity=1 if lit(after) else 0.2)
    links = "".join(
        _link(name, [at[path] for path in paths], straight=paths[0] in lanes)
        for name, paths in sets.items()
    )
    height = max(y for _, y in at.values()) + 44
    key = "Circles are turns, with the player's number. Diamonds are chance. "
    key += "The numbers at the tips are what player 1 wins."
    if any((*path, move) not in at for path, (n, _) in places.items() for move, _ in _branches(n)):
        key = f"Only the first {MOST_LEAVES} endings are drawn, with what player 1 wins at each."
    body = edges + links + marks + text(WIDTH / 2, height - 14, key, size=12, fill=MUTED)
    return Picture(WIDTH, height, body, f"The game tree of {game.name}. {key}")


def _branches(node: Node) -> list[tuple[str, Node]]:
    if isinstance(node, Terminal):
        return []
    moves = node.outcomes if isinstance(node, Chance) else node.actions
    return list(zip(moves, node.children, strict=True))


def _lay_out(root: Node, start: Path) -> dict[Path, tuple[Node, float]]:
    """Each ending gets a row, and any other node sits midway between its children."""
    places: dict[Path, tuple[Node, float]] = {}
    leaves = 0

    def place(node: Node, path: Path) -> float:
        nonlocal leaves
        rows = [place(c, (*path, move)) for move, c in _branches(node) if leaves < MOST_LEAVES]
        leaves += not rows
        y = (rows[0] + rows[-1]) / 2 if rows else ROW * leaves + 6
        places[path] = node, y
        return y

    place(root, start)
    return places


def _columns(
    places: Mapping[Path, tuple[Node, float]], sets: Collection[list[Path]]
) -> tuple[dict[int, tuple[float, float]], dict[Path, int]]:
    """The left and right edge of each depth's column, and a lane for nodes that need one.

    Where links would run over one another, each set's nodes move to a lane of their own, unless
    that would leave the branches too short.
    """
    depths = sorted({len(path) for path in places})
    lanes: dict[Path, int] = {}
    widths = []
    for depth in depths:
        ends: dict[int, float] = {}  # how far down each lane is taken
        here: dict[Path, int] = {}
        for paths in (paths for paths in sets if {len(path) for path in paths} == {depth}):
            rows = [places[path][1] for path in paths]
            lane = next((n for n, end in ends.items() if end < min(rows)), len(ends))
            ends[lane] = max(rows)
            here |= dict.fromkeys(paths, lane)
        if len(ends) > 1:  # the nodes that are not linked stand clear of the dashes
            lanes |= {path: here.get(path, len(ends)) for path in places if len(path) == depth}
        widths.append(LANE * max(lanes.get(path, 0) for path in places if len(path) == depth))
    steps = max(1, len(depths) - 1)
    if WIDTH - 110 - sum(widths) < NARROWEST * steps:
        lanes, widths = {}, [0] * len(depths)
    step = (WIDTH - 110 - sum(widths)) / steps
    lefts = accumulate((width + step for width in widths), initial=24)
    return {d: (x, x + w) for d, x, w in zip(depths, lefts, widths, strict=False)}, lanes


def _mark(node: Node, x: float, y: float) -> str:
    if isinstance(node, Terminal):
        return text(x + 4, y, figure(node.payoffs[0], signed=True), size=12, anchor="start")
    if isinstance(node, Chance):
        return shape("path", d=f"M{x - 7:g} {y:g}l7 -7l7 7l-7 7z", fill=MUTED)
    disc = shape("circle", cx=x, cy=y, r=8.5, fill=[PURPLE, GOLD, *SERIES[2:]][node.player % 5])
    return disc + text(x, y, node.player + 1, size=11, fill="white", bold=True)


def _edge(
    node: Node,
    move: str,
    path: Path,
    a: tuple[float, float],
    b: tuple[float, float],
    gap: tuple[float, float],
    strategy: StrategyLike | None,
) -> str:
    """A branch from `a` to `b`, which bends and is labelled in the `gap` between their columns."""
    (x0, y0), (x1, y1), (left, right) = a, b, gap
    bend = left + 0.4 * (right - left)
    line = f"M{x0:g} {y0:g}H{left:g}L{bend:g} {y1:g}H{x1:g}"
    colour, thickness = "#b5b1a6", 1.3
    name = action_name(move, "bet" in path)
    if strategy and not isinstance(node, Terminal | Chance):
        p = float(strategy[node.infoset].get(move, 0))
        colour, thickness = (MUTED, 0.8 + 2.6 * p) if p > 0.005 else (FAINT, 1)
        name += f" {p:.0%}" if 0.005 < p < 0.995 else ""
    drawn = shape("path", d=line, fill="none", stroke=colour, stroke_width=thickness)
    middle = (bend + right) / 2
    if isinstance(node, Chance) and len(move) <= 2:
        return drawn + card(middle - 10, y1 - 14, move, 20)
    return drawn + text(middle - 4, y1 - 8, name, size=11, fill=MUTED)


def _link(infoset: str, points: list[tuple[float, float]], *, straight: bool) -> str:
    """Rings round the nodes of one information set, joined in the colour of the card held."""
    colour = next((CARD_COLOURS[w] for w in infoset.split() if w in CARD_COLOURS), INK)
    style = {"fill": "none", "stroke": colour, "stroke_width": 2}
    drawn = "".join(shape("circle", cx=x, cy=y, r=11, **style) for x, y in points)
    for (x0, y0), (x1, y1) in pairwise(sorted(points, key=lambda point: point[1])):
        bow = x0 if straight else min(x0, x1) - 14 - min(46, abs(y1 - y0) / 7)
        arc = f"M{x0:g} {y0 + 11:g}Q{bow:g} {(y0 + y1) / 2:g} {x1:g} {y1 - 11:g}"
        drawn += shape("path", d=arc, stroke_dasharray="5 4", **style)
    return drawn
