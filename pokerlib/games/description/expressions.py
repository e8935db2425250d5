"""Expressions: a small part of Python, checked against a whitelist and compiled once.

The syntax tree is never run as it was written. It is rebuilt from the allowed pieces alone, with
every name turned into a look-up in the game's state and every operation into a metered call.
"""

import ast
import warnings
from collections.abc import Callable, Collection, Mapping
from typing import Any

from pokerlib.errors import suggest
from pokerlib.games.description.arithmetic import Excess, Fault, Meter
from pokerlib.games.numbers import parse_number

MAX_LENGTH = 2000
MAX_NESTING = 40
METHODS = ("count", "index")

_TYPED = str.maketrans("‘’“”−–\n", "''\"\"-- ")  # as word processors spell them


def parse(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise Excess(f"It is longer than the limit of {MAX_LENGTH:,} characters.")
    text = text.translate(_TYPED).strip()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text, mode="eval").body
    except (RecursionError, MemoryError):
        raise Excess(f"It nests deeper than the limit of {MAX_NESTING}.") from None
    except (SyntaxError, ValueError) as error:
        problem = getattr(error, "msg", error)
        mend = "Check its brackets, put words such as 'pass' in quotes, and compare with ==."
        raise Fault(f"Cannot read the expression {text!r:.120}: {problem}. {mend}") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, float):
            digits = ast.get_source_segment(text, node) or ""
            exact: Any = parse_number(digits.replace("_", ""))
            if exact is None:
                raise Excess(f"The number {digits:.40} is beyond the limit.")
            node.value = exact
    return tree


class Compiler:
    """Compiles expressions over the given `names`. `used` holds those that the last one read."""

    def __init__(self, names: Collection[str], meter: Meter) -> None:
        self.names, self.meter, self.functions = names, meter, meter.functions()
        self.used: set[str] = set()
        self._globals: dict[str, Any] = {"__builtins__": {}}
        self._globals |= meter.operations() | self.functions

    def compile(self, tree: ast.expr) -> tuple[Callable[[Mapping[str, Any]], Any], int]:
        """A function of the state, and what one call of it costs."""
        self.used = set()
        function: Any = ast.parse("lambda state: 0", mode="eval")
        function.body.body = self._rebuild(tree, frozenset(), 0)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code = compile(ast.fix_missing_locations(function), "<description>", "eval")
        return eval(code, self._globals), _cost(tree)

    def _rebuild(self, node: ast.expr, local: frozenset[str], depth: int) -> ast.expr:
        if depth > MAX_NESTING:
            raise Excess(f"It nests deeper than the limit of {MAX_NESTING}. Use derived values.")

        def inner(child: Any) -> Any:
            return child and self._rebuild(child, local, depth + 1)

        def sized(child: ast.expr) -> ast.expr:
            built: ast.expr = inner(child)
            paid = isinstance(child, ast.Constant | ast.List | ast.Tuple | ast.BinOp | ast.Call)
            return built if paid else _call("sized", built)

        match node:
            case _ if (literal := _literal(node)) is not ...:
                name = f"literal{len(self._globals)}"
                self._globals[name] = self.meter.sized(literal)
                return ast.Name(name, ast.Load())
            case ast.Name(id=name) if name in local:
                return ast.Name(f"local_{name}", ast.Load())
            case ast.Name(id=name):
                if name not in self.names:
                    known = [*self.names, *local, "True", "False"]
                    raise Fault(f"Unknown name {name!r}. {suggest(name, known)}")
                self.used.add(name)
                return ast.Subscript(ast.Name("state", ast.Load()), ast.Constant(name), ast.Load())
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return _call("sized", ast.Tuple(list(map(inner, items)), ast.Load()))
            case ast.Dict(keys=keys, values=values) if all(keys):
                return _call("sized", ast.Dict(list(map(inner, keys)), list(map(inner, values))))
            case ast.BinOp(left, op, right) if type(op).__name__ in self._globals:
                return _call(type(op).__name__, inner(left), inner(right))
            case ast.UnaryOp(ast.Not() | ast.USub() | ast.UAdd() as sign, operand):
                return ast.UnaryOp(sign, inner(operand))
            case ast.BoolOp(joint, values):
                return ast.BoolOp(joint, list(map(inner, values)))
            case ast.Compare(left, ops, rights):
                return ast.Compare(sized(left), ops, list(map(sized, rights)))
            case ast.IfExp(test, body, orelse):
                return ast.IfExp(inner(test), inner(body), inner(orelse))
            case ast.Subscript(value, ast.Slice(lower, upper, step)):
                part = ast.Slice(inner(lower), inner(upper), inner(step))
                return _call("sized", ast.Subscript(inner(value), part, ast.Load()))
            case ast.Subscript(value, index):
                return ast.Subscript(inner(value), sized(index), ast.Load())
            case ast.Call(ast.Name(id=name), arguments, []):
                if name not in self.functions:
                    raise Fault(f"Unknown function {name!r}. {suggest(name, self.functions)}")
                return _call(name, *map(inner if name == "len" else sized, arguments))
            case ast.Call(ast.Attribute(value, method), [item], []) if method in METHODS:
                return _call(method, sized(value), sized(item))
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node, local, depth + 1)
        raise Fault(
            "That is not allowed in an expression. It may hold numbers, text, lists, arithmetic, "
            f"comparisons, comprehensions, .count(), .index() and {', '.join(self.functions)}. "
            f"The part at fault is of the kind {type(node).__name__}."
        )

    def _comprehension(
        self, node: ast.ListComp | ast.GeneratorExp, local: frozenset[str], depth: int
    ) -> ast.expr:
        loops = []
        for loop in node.generators:
            depth += 2
            items = _call("each", self._rebuild(loop.iter, local, depth), ast.Constant(_cost(node)))
            several = isinstance(loop.target, ast.Tuple)
            parts = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
            names = [part.id for part in parts if isinstance(part, ast.Name)]
            if len(names) < len(parts):
                raise Fault("Only plain names may follow `for`.")
            local |= set(names)
            stores: list[ast.expr] = [ast.Name(f"local_{name}", ast.Store()) for name in names]
            tests = [self._rebuild(test, local, depth) for test in loop.ifs]
            target = ast.Tuple(stores, ast.Store()) if several else stores[0]
            loops.append(ast.comprehension(target, items, tests, 0))
        made = ast.ListComp(self._rebuild(node.elt, local, depth), loops)
        return _call("sized", _call("tuple", made))


def _literal(node: ast.expr) -> Any:
    """The value of a number, a text or a list of those; else Ellipsis."""
    if isinstance(node, ast.Constant) and not isinstance(node.value, bytes | complex):
        return node.value
    if isinstance(node, ast.List | ast.Tuple):
        items = tuple(map(_literal, node.elts))
        return ... if ... in items else items
    return ...


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _cost(tree: ast.expr) -> int:
    return sum(isinstance(node, ast.expr) for node in ast.walk(tree))
