"""Small changes to a worked answer, of the kinds that people make by mistake."""

import ast
from collections import Counter
from copy import deepcopy

NEIGHBOURS = [
    "partition rpartition", "find rfind", "split rsplit", "startswith endswith",
    "strip lstrip rstrip", "removesuffix rstrip", "removeprefix lstrip", "lower upper",
    "isdigit isalnum", "isdigit isdecimal", "isprintable isascii", "fullmatch match search",
    "urlsplit urlparse", "quote quote_plus", "unquote unquote_plus", "parse_qs parse_qsl",
    "hostname netloc", "username password", "path query", "zfill rjust", "append extend",
    "setdefault __setitem__", "any all", "min max", "sorted list", "join urljoin",
    "ascii_letters ascii_lowercase", "dedupe_key normalize", "fromkeys setdefault",
]  # fmt: skip
IMPORTS = """\
from string import ascii_lowercase
from urllib.parse import parse_qs, parse_qsl, quote, quote_plus, unquote, unquote_plus
from urllib.parse import urljoin, urlparse, urlsplit
from urlkit import join, normalize
"""
OPERATORS = {
    ast.Eq: [ast.NotEq, ast.In],
    ast.NotEq: [ast.Eq, ast.NotIn],
    ast.In: [ast.NotIn, ast.Eq],
    ast.NotIn: [ast.In, ast.NotEq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}


def mutants(source):
    """Each mutant's source, under a description that starts with its line."""
    tree, seen = ast.parse(source), Counter()
    hints = [getattr(n, field, None) for n in ast.walk(tree) for field in ("annotation", "returns")]
    # A guard refuses what no case tries. test_worked_answers.py tests those.
    guards = [
        n for n in ast.walk(tree) if isinstance(n, ast.If) and isinstance(n.body[0], ast.Raise)
    ]
    skipped = {part for each in hints + guards if each for part in ast.walk(each)}
    for node in ast.walk(tree):
        for description, replacement in () if node in skipped else changes(node):
            name = f"{node.lineno}: {description}"
            seen[name] += 1
            mutant = ast.unparse(deepcopy(tree, {id(node): replacement}))
            yield name + (f" ({seen[name]})" if seen[name] > 1 else ""), IMPORTS + mutant


def changes(node):
    def changed(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    def without(field):
        items = getattr(node, field)
        for index in range(len(items)):
            yield index + 1, changed(**{field: items[:index] + items[index + 1 :]})

    match node:
        case ast.Constant(value):
            yield from ((f"{value!r} → {new!r}", ast.Constant(new)) for new in nearby(value))
        case ast.Name(name, ast.Load()):
            yield from ((f"{name} → {new}", changed(id=new)) for new in neighbours(name))
        case ast.Attribute(_, name, ast.Load()):
            yield from ((f"{name} → {new}", changed(attr=new)) for new in neighbours(name))
        case ast.Compare(left, [op], [right]):
            for new in OPERATORS.get(type(op), []):
                yield f"{type(op).__name__} → {new.__name__}", changed(ops=[new()])
            if isinstance(right, ast.Constant) and right.value is None:
                truth = ast.UnaryOp(ast.Not(), left) if isinstance(op, ast.Is) else left
                yield "truth in place of None", truth
        case ast.BinOp(op=op) | ast.BoolOp(op=op):
            for new in OPERATORS.get(type(op), []):
                yield f"{type(op).__name__} → {new.__name__}", changed(op=new())
            if isinstance(node, ast.BoolOp):
                yield from ((f"drop operand {n}", new) for n, new in without("values"))
            else:
                yield from [("keep the left", node.left), ("keep the right", node.right)]
        case ast.UnaryOp(op, operand):
            yield f"drop {type(op).__name__}", operand
        case ast.IfExp(_, body, otherwise):
            yield from [("always if", body), ("always else", otherwise)]
        case ast.If():
            yield from (
                (f"if {value}", changed(test=ast.Constant(value))) for value in (True, False)
            )
        case ast.Tuple(ctx=ast.Load()) | ast.List(ctx=ast.Load()):
            yield from ((f"drop item {n}", new) for n, new in without("elts"))
        case ast.Expr():
            yield "drop the statement", ast.Pass()
        case ast.Call(function, arguments):
            if isinstance(function, ast.Attribute):
                yield f"drop .{function.attr}()", function.value
            elif isinstance(function, ast.Name):
                yield from ((f"drop {function.id}()", argument) for argument in arguments[:2])
            yield from ((f"drop keyword {n}", new) for n, new in without("keywords"))


def nearby(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value - 1, value + 1]
    if isinstance(value, str):
        return sorted({value[1:], value[:-1], value + "/"} - {value})
    return [""] if value is None else []


def neighbours(name):
    return [
        new for group in map(str.split, NEIGHBOURS) if name in group for new in group if new != name
    ]
