"""Python's side of a program: the board that code is given, and the calls that `python.ts` makes.

This is run before the snapshot from which each sandbox starts, so it holds nothing of JavaScript until `prepare`.
"""

import importlib
import io
import json
import math
import random
import sys
import traceback
import types
from array import array
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any

# Most code imports some of these, which is then free.
for common in ("collections", "copy", "dataclasses", "functools", "itertools"):
    importlib.import_module(common)

SOURCE = "your-code"
FAILED = -1

engine: Any = None
limits: Any = None
code = types.ModuleType("player")
own_evaluate: Any = None
is_searching = False

# JavaScript writes and reads these two in place, which is far quicker than converting lists.
cells_in = array("i", [0] * 4096)
values_out = array("d", [0.0] * 256)
names: dict[object, int] = {}
marks: dict[int, list[float]] = {}
fault: dict[str, object] = {}

Shape = tuple[int, list[list[int]]]
shapes: dict[int, Shape] = {}


class Nonsense(Exception):
    """A mistake in what the code returned, which has no line."""


class Printed(io.TextIOBase):
    text = ""

    def write(self, text: str, /) -> int:
        if len(self.text) < limits.printed:
            self.text = (self.text + text)[: limits.printed]
        return len(text)


printed = Printed()


class Board:
    """Its lists are made when they are first read, since most code reads only one of them."""

    __slots__ = ("_flat", "_id", "_lines", "_rows", "_shape")

    def __init__(self, number: float, shape: Shape, flat: list[int] | None = None) -> None:
        self._id = number
        self._shape = shape
        self._flat = flat
        self._rows: list[list[int]] | None = None
        self._lines: list[list[int]] | None = None

    def _cells(self) -> list[int]:
        if self._flat is None:
            self._flat = [int(cell) for cell in engine.cells(self._id).to_py()]
        return self._flat

    @property
    def rows(self) -> list[list[int]]:
        if self._rows is None:
            flat, width = self._cells(), self._shape[0] or 1
            self._rows = [flat[at : at + width] for at in range(0, len(flat), width)]
        return self._rows

    @property
    def lines(self) -> list[list[int]]:
        if self._lines is None:
            flat = self._cells()
            self._lines = [[flat[cell] for cell in line] for line in self._shape[1]]
        return self._lines

    @property
    def turn(self) -> int:
        return engine.turn(self._id)

    @property
    def outcome(self) -> int | None:
        return engine.outcome(self._id)

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    def moves(self) -> list[str]:
        return engine.moves(self._id).to_py()

    def chances(self) -> list[tuple[str, float]]:
        probabilities = engine.probabilities(self._id).to_py()
        return list(zip(self.moves(), probabilities, strict=True))

    def play(self, move: object) -> "Board":
        return Board(engine.play(self._id, str(move)), self._shape)

    def feature(self, name: str) -> float:
        return engine.feature(self._id, str(name))

    # A function that was written for a plain grid works as it is.
    def __getitem__(self, row: int) -> list[int]:
        return self.rows[row]

    def __iter__(self) -> Iterator[list[int]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return "\n".join(" ".join(f"{cell:2}" for cell in row) for row in self.rows)


def shape_of(number: float) -> Shape:
    shape = json.loads(engine.shapeAsJson(number))
    return shape["width"], shape["lines"]


def note(error: BaseException) -> int:
    """Keeps the error's words and line for `describe_fault`."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == SOURCE]
    line = frames[-1].lineno if frames else None
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == SOURCE:
        line, cause = error.lineno, f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, KeyboardInterrupt):
        cause = f"It was still running here after {limits.seconds} seconds, so it was stopped"
    elif isinstance(error, MemoryError):
        cause = f"It needs more than the limit of {limits.megabytes} MB of memory"
    elif isinstance(error, ModuleNotFoundError):
        cause = f"There is no module “{error.name}” here. Code can import Python's standard library alone"
    elif isinstance(error, Nonsense):
        cause = str(error)
    elif type(error).__name__ == "JsException":
        cause = str(getattr(error, "message", error))
    fault.update(cause=cause, line=line, isTooSlow=isinstance(error, KeyboardInterrupt))
    return FAILED


def describe_fault() -> str:
    return json.dumps(fault)


def prepare(given_engine: object, given_limits: str) -> None:
    global engine, limits
    engine, limits = given_engine, types.SimpleNamespace(**json.loads(given_limits))
    sys.stdout = sys.stderr = printed
    sys.stdin = io.StringIO()
    random.seed(0)


def load(text: str) -> int:
    global own_evaluate
    sys.modules[code.__name__] = code
    try:
        exec(compile(text, SOURCE, "exec"), code.__dict__)
    except BaseException as error:
        return note(error)
    own_evaluate = getattr(code, "evaluate", None)
    return 0


def defines(name: str) -> bool:
    return callable(getattr(code, name, None))


def amount_of(value: object, name: object) -> float:
    if isinstance(value, float | int | Real) and math.isfinite(value):
        return float(value)
    where = f" for “{name}”" if name != "" else ""
    raise Nonsense(f"evaluate returned {value!r:.40}{where}, where a finite number is needed")


def keep(name: object, value: Any) -> None:
    index = names.get(name)
    if index is None:
        if len(names) == limits.names:
            raise Nonsense(f"evaluate may return {limits.names} names, and no more")
        index = names[name] = len(names)
    if not isinstance(value, list):
        values_out[index] = amount_of(value, name)
        return
    flat = marks[index] = []
    for mark in value:
        if not isinstance(mark, dict) or "amount" not in mark:
            raise Nonsense('evaluate returned a list, and not of marks: {"cells": […], "amount": …}')
        cells, amount = [int(cell) for cell in mark.get("cells", ())], amount_of(mark["amount"], name)
        flat += [amount, len(cells), *cells]
        values_out[index] += amount


def evaluate(number: float, key: int, count: int) -> int:
    """Gives the count of the names so far."""
    try:
        if not is_searching:
            printed.text = ""
        shape = shapes.get(key) or shapes.setdefault(key, shape_of(number))
        result = own_evaluate(Board(number, shape, cells_in[:count].tolist()))
        marks.clear()
        for index in range(len(names)):
            values_out[index] = 0.0
        for name, value in result.items() if isinstance(result, dict) else [("", result)]:
            keep(name, value)
        if not names:
            raise Nonsense("evaluate returned no names")
        return len(names)
    except BaseException as error:
        return note(error)


def describe_names() -> str:
    return json.dumps([str(name) for name in names])


def describe_marks(index: int) -> str:
    return json.dumps(marks.get(index))


def describe_printed() -> str:
    return printed.text


def rate(board: object) -> float:
    """What `evaluate` gives inside a search."""
    if not isinstance(board, Board):
        raise TypeError("evaluate takes a board, such as board.play(move) gives")
    return engine.rate(board._id)


def search(number: float, depth: int) -> int | str:
    """Gives the move as JSON, and leaves the value in `values_out`. A move is text, so either may come first."""
    global is_searching
    printed.text = ""
    is_searching = True
    run: Callable[[Board, int], Any] = code.search
    code.__dict__["evaluate"] = rate
    try:
        result = run(Board(number, shape_of(number)), depth)
        pair = list(result) if isinstance(result, tuple | list) and len(result) == 2 else [None, None]
        value, move = pair if isinstance(pair[0], Real) else reversed(pair)
        if not isinstance(value, Real) or math.isnan(value):
            raise Nonsense(f"search must return (value, move), and returned {result!r:.60}")
        values_out[0] = float(value)
        return json.dumps(None if move is None else str(move))
    except BaseException as error:
        return note(error)
    finally:
        is_searching = False
        code.__dict__["evaluate"] = own_evaluate
