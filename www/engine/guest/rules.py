"""Python's side of a game's rules. Boards and answers cross as JSON, and `rulebook.ts` checks them.

It is run before the snapshot, beside `board.py`, whose way of telling a fault it is given.
"""

import json
import sys
import types
from collections import namedtuple
from collections.abc import Callable, Iterable
from typing import Any

rules: list[Callable[..., Any]] = []
rule_board: Any = None


def as_data(value: Any) -> Any:
    """Each function becomes its place among the rules, its line, and its docstring."""
    if callable(value):
        rules.append(value)
        line = getattr(getattr(value, "__code__", None), "co_firstlineno", None)
        return {"$rule": len(rules) - 1, "line": line, "about": " ".join((value.__doc__ or "").split())}
    if isinstance(value, dict):
        return {str(name): as_data(item) for name, item in value.items()}
    if hasattr(value, "_asdict"):
        return as_data(value._asdict())
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [as_data(item) for item in value]
    return value


def load_rules(text: str, note: Callable[[BaseException], int]) -> int | str:
    global rule_board
    module = sys.modules["rules"] = types.ModuleType("rules")
    try:
        exec(compile(text, "your-code", "exec"), module.__dict__)
        game = getattr(module, "game", None)
        if game is None:
            return "null"
        names = [name for name in dir(game) if not name.startswith("_") and not name.isupper()]
        fields = game if isinstance(game, dict) else {name: getattr(game, name) for name in names}
        # A tuple cannot be changed, so code that tries is stopped at its line.
        rule_board = namedtuple("Board", ["cells", "turn", *fields.get("extras", ())])
        return json.dumps(as_data(fields))
    except BaseException as error:
        return note(error)


def call_rule(place: int, given: str, note: Callable[[BaseException], int]) -> int | str:
    """Gives the answer, and the marks that a feature has made."""
    board, arguments, is_feature = json.loads(given)
    marks: list[object] = []
    arguments = [tuple(item) if isinstance(item, list) else item for item in arguments]
    if is_feature:
        arguments.append(lambda cells, amount=1: marks.append([cells, amount]))
    try:
        answer = rules[place](rule_board(**{**board, "cells": tuple(board["cells"])}), *arguments)
        return json.dumps(as_data([answer, marks]), allow_nan=False)
    except BaseException as error:
        return note(error)
