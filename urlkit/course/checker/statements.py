"""Cut a notebook cell into top-level statements, and note the names that each one touches."""

import ast
import dis
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
ONLY_READ = {*dir(str), *dir(re.Pattern), "get", "keys", "values", "items"}
NOTHING: frozenset[str] = frozenset()


class Statement(NamedTuple):
    source: str
    binds: frozenset[str]
    is_final: bool  # it is sure to bind its names, so earlier bindings do not matter
    is_import: bool = False
    changes: frozenset[str] = NOTHING  # table[key] = ..., table.update(...)
    calls: frozenset[str] = NOTHING  # setup(), or result = setup()
    reads_now: frozenset[str] = NOTHING
    reads_later: frozenset[str] = NOTHING  # from inside a function, when that is called
    changes_later: frozenset[str] = NOTHING
    is_data: bool = False  # it binds its names to something that is plainly no function
    is_broken: bool = False


@lru_cache(maxsize=2048)  # check rereads the history, and a class shares most of its cells
def statements(cell: str) -> tuple[Statement, ...]:
    cell = re.sub(r"\A\s*%%(time|timeit|capture|prun)\b.*", "", re.sub("\r\n?", "\n", cell))
    if cell.lstrip().startswith("%%"):
        return ()
    with warnings.catch_warnings(action="ignore"):
        whole = parsed(cell)
        return tuple(salvaged(cell) if whole is None else whole)


def parsed(code: str) -> list[Statement] | None:
    for prepare in (str, without_magics):
        try:
            source = prepare(code)
            lines = source.split("\n")
            return [each for node in ast.parse(source).body for each in described(node, lines)]
        except UNPARSABLE:
            continue
    return None


def without_magics(code: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    if len(code) > 20_000:  # IPython takes quadratic time here
        raise SyntaxError
    try:
        return str(TransformerManager().transform_cell(code))
    except RuntimeError:
        raise SyntaxError from None


def salvaged(cell: str) -> Iterator[Statement]:
    """Read a cell that has a syntax error block by block, so that the error costs one block."""
    blocks = [""]
    for piece in re.split(r"(?m)^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", cell):
        if blocks[-1].startswith("@") and not re.search(r"(?m)^(def|class)\b", blocks[-1]):
            blocks[-1] += piece
        else:
            blocks.append(piece)
    for block in blocks:
        found = parsed(block)
        if found is None:
            names = frozenset(re.findall(r"(?m)^\s*def\s+(\w+)", block)[:1])
            found = [Statement(block.rstrip(), names, is_final=True, is_broken=True)]
        yield from found


def described(node: ast.stmt, lines: list[str]) -> Iterator[Statement]:
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        start = (
            "" if isinstance(node, ast.Import) else f"from {'.' * node.level}{node.module or ''} "
        )
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            # "import os.path" adds to what an earlier "import os" gave.
            is_final = name in (alias.asname, alias.name) and name != "*"
            yield Statement(
                f"{start}import {ast.unparse(alias)}", frozenset([name]), is_final, True
            )
        return
    source = source_of(node, lines)
    top, *inner = code_objects(compile(source, "<cell>", "exec", dont_inherit=True))
    reads_later = names(inner, "LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
    is_function = isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))
    is_constant = isinstance(node, (ast.Assign, ast.AnnAssign)) and not any(
        isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load) for part in ast.walk(node)
    )
    changed = frozenset(changed_names(node))
    call = node.value if isinstance(node, (ast.Expr, ast.Assign)) else None
    callee = call.func if isinstance(call, ast.Call) else None
    yield Statement(
        source,
        binds=names([top], "STORE_NAME", "STORE_GLOBAL", "DELETE_NAME"),
        is_data=isinstance(node, ast.For) or (isinstance(node, ast.Assign) and is_data(node.value)),
        is_final=isinstance(node, DEFINITIONS) or is_constant,
        changes=NOTHING if isinstance(node, DEFINITIONS) else changed,
        calls=frozenset([callee.id]) if isinstance(callee, ast.Name) else NOTHING,
        reads_now=names([top], "LOAD_NAME", "LOAD_GLOBAL")
        | (NOTHING if is_function else reads_later),
        reads_later=reads_later,
        changes_later=(changed & reads_later) | names(inner, "STORE_GLOBAL"),
    )


def is_data(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):  # text.split(), but not functools.cache(f)
        return isinstance(value.func, ast.Attribute) and hasattr(str, value.func.attr)
    return not isinstance(value, (ast.Lambda, ast.Name, ast.Attribute))


def source_of(node: ast.stmt, lines: list[str]) -> str:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    own = lines[first - 1 : node.end_lineno]
    shares_a_line = node.col_offset or own[-1].encode()[node.end_col_offset :].lstrip()[:1] == b";"
    return ast.unparse(node) if shares_a_line else "\n".join(own)


def code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_objects(constant)


def names(codes: list[CodeType], *operations: str) -> frozenset[str]:
    # The compiler has already worked out which names are global, comprehensions and all.
    instructions = (each for code in codes for each in dis.get_instructions(code))
    return frozenset(each.argval for each in instructions if each.opname in operations)


def changed_names(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        root: ast.AST
        if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            root = part.value.func
            if getattr(root, "attr", None) in ONLY_READ:
                continue
        elif isinstance(part, (ast.Subscript, ast.Attribute)) and not isinstance(
            part.ctx, ast.Load
        ):
            root = part
        else:
            continue
        if not isinstance(root, ast.Name):
            while isinstance(root, (ast.Subscript, ast.Attribute, ast.Call)):
                root = root.func if isinstance(root, ast.Call) else root.value
            if isinstance(root, ast.Name):
                yield root.id
