"""Arithmetic as people type it, such as −ln(0.2) or 1/(1 + e^−2). Nothing in it is run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from simpleeval import InvalidExpression, SimpleEval

from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

LONGEST = 200
_SIGNS = str.maketrans(
    dict.fromkeys("−–", "-")
    | dict.fromkeys("×·⋅∙", "*")
    | dict.fromkeys("÷:", "/")
    | {"^": "**", "²": "**2", "³": "**3", "[": "(", "]": ")"}
)
_SPELLINGS = (
    (re.compile(r"(?<=\d),(?=\d)"), "."),
    (re.compile(r"(\d*\.?\d+) ?%"), r"(\1/100)"),
    (re.compile(r"\b[li]n ?(\d*\.?\d+)"), r"ln(\1)"),
    (re.compile(r"\bin ?\("), "ln("),  # in most fonts, ln looks like In
    (re.compile(r"(?<=[\d)]) ?x ?(?=[\d(])"), "*"),
    (re.compile(r"(?<=[\d)]) ?\("), "*("),
    (re.compile(r"(?<=[a-z_])\.(?=[a-z])"), "__"),  # before.cost is one name
)
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
_FUNCTIONS = {"ln": math.log, "exp": math.exp, "sqrt": math.sqrt, "abs": abs}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Load, *_OPERATORS)

Number = int | float | Fraction


def names(text: str) -> list[str]:
    """Those that it needs values for."""
    used = (node.id for node in ast.walk(_parsed(text)) if isinstance(node, ast.Name))
    return [name.replace("__", ".") for name in used if name not in (*_FUNCTIONS, "e")]


def evaluate(text: str, value_of: Callable[[str], Number | None] | None = None) -> Number | None:
    """None where it has no value: a division by 0, the ln of 0, or a name that has none."""
    needed = names(text)
    if needed and not value_of:
        raise InputError(
            tr("Write ln(…) for the natural logarithm.")
            if "log" in needed
            else tr("“{name}” is not a number. Formulas may use ln, exp and sqrt.", name=needed[0])
        )
    values = {name.replace(".", "__"): value_of(name) for name in needed} if value_of else {}
    if None in values.values():
        return None
    evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, {"e": math.e} | values)
    try:
        value: Number = evaluator.eval(text, _parsed(text))
        return None if math.isnan(value) else value  # a function's name alone raises here
    except (ArithmeticError, ValueError):
        return None
    except (InvalidExpression, TypeError):
        raise _unreadable(text) from None


@lru_cache(256)
def _parsed(text: str) -> ast.expr:
    if grouped := _THOUSANDS.search(text):
        raise InputError(
            tr(
                "In a formula, write “{number}” with no comma, or with a point for decimals.",
                number=grouped[0],
            )
        )
    spelled = " ".join(text.lower().translate(_SIGNS).split())
    for pattern, standard in _SPELLINGS:
        spelled = pattern.sub(standard, spelled)
    # Python warns of a number that runs into a word, and reads 0x1f and 1_0, so neither gets there.
    if len(text) > LONGEST or re.search(r"[^\w.()+*/ -]|(?<![\w])[\d.]+(?!e-?\d)[^\W\d]", spelled):
        raise _unreadable(text)
    try:
        tree = ast.parse(spelled, mode="eval").body
    except (SyntaxError, ValueError):
        raise _unreadable(text) from None
    if not all(map(_is_arithmetic, ast.walk(tree))):
        raise _unreadable(text)
    return tree


def _is_arithmetic(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return type(node.value) in (int, float)
    return isinstance(node, _ARITHMETIC)


def _unreadable(text: str) -> InputError:
    return InputError(
        tr(
            "“{text}” cannot be worked out. Write it like 0.25, 25%, 1/4 or 1/(1+3).",
            text=text.strip()[:LONGEST],
        )
    )
