"""From what a Python program has at hand to what the library reads. Every check of a value is the library's."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._faults import LanistaError

if TYPE_CHECKING:
    import pandas

Rules: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
"""The name of built-in rules, the path or the text of a rule file, or a dict with a rule file's keys."""
Fighter: TypeAlias = str | int | Mapping[str, Any]
"""A name, changes as in `"ogre,hp=14"` or `{"name": "ogre", "hp": 14}`, or every attribute as in `"5/10/10"`."""
Roster: TypeAlias = "str | os.PathLike[str] | pandas.DataFrame"
"""The path of a CSV, .xlsx or .ods file, the text of a CSV file, or a DataFrame."""
Number: TypeAlias = float | Fraction | Decimal | str

# More than a sweep takes, so that an endless range is refused, and never listed.
MOST_VALUES_READ = 10_000


def checked(given: Mapping[str, object], known: type) -> Mapping[str, object]:
    """Refuses a keyword that is not `known`, as Python would."""
    for name in given.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}; help() on the function lists those that it takes")
    return given


def to_json(value: object) -> str:
    try:
        return json.dumps(_plain(value), allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise LanistaError(f"an argument cannot be read: {error}") from None


def _plain(value: Any) -> object:  # noqa: ANN401
    """In JSON's own types. As in a row of a DataFrame, an entry that is None or NaN is empty, and 12.0 is 12."""
    if hasattr(value, "items"):
        return {str(key): _plain(item) for key, item in value.items() if not _is_empty(item)}
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        value = value.tolist()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, Fraction | Decimal):
        return str(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def _is_empty(value: object) -> bool:
    return value is None or isinstance(value, float) and math.isnan(value)


def _written(number: Number) -> str:
    """The rules reckon in exact fractions, so a float loses the noise in its last digits, as in 0.30000000000000004."""
    plain = _plain(number)
    return f"{Decimal(f'{plain:.12g}'):f}" if isinstance(plain, float) and math.isfinite(plain) else str(plain)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """No more than lets the library refuse a file that is too large."""
    with open(os.path.expanduser(path), "rb") as file:
        return file.read(_native.MOST_FILE_BYTES + 1)


def read_rules(rules: Rules, numbers: Mapping[str, Number] | None = None) -> _native.Rules:
    if isinstance(rules, os.PathLike) or isinstance(rules, str) and "\n" not in rules and rules.endswith(".toml"):
        read = _native.Rules.from_file(read_file(rules))
    else:
        read = _native.Rules.from_json(to_json(rules))
    for name, value in (numbers or {}).items():
        read = read.with_number(name, _written(value))
    return read


def read_roster(
    roster: Roster | None, rules: _native.Rules, sheet: str | None, columns: Mapping[str, str] | None
) -> _native.Roster | None:
    if roster is None:
        return None
    for field, heading in (columns or {}).items():
        rules = rules.with_column(field, heading)
    if isinstance(roster, str) and "\n" in roster:
        file = roster.encode()
    elif isinstance(roster, str | os.PathLike):
        file = read_file(roster)
    elif hasattr(roster, "to_csv"):
        file = _csv_of(roster).encode()
    else:
        raise TypeError(f"a roster is a path or a DataFrame, and not a {type(roster).__name__}")
    return _native.Roster.from_file(file, rules, sheet)


def _csv_of(frame: pandas.DataFrame) -> str:
    """An index that has a name is a column, and one of words with no name holds the characters' names."""
    if any(frame.index.names):
        frame = frame.reset_index(drop=frame.index.name in frame.columns)
    elif frame.index.inferred_type == "string" and "name" not in (str(each).lower() for each in frame.columns):
        frame = frame.reset_index(names="name")
    cells = frame.map(lambda cell: ", ".join(map(str, cell)) if isinstance(cell, list | tuple) else cell)
    # A column with an empty cell has become floats, which this writes whole again.
    return cells.to_csv(index=False, float_format="%.15g")


def axes(vary: Mapping[str, Iterable[Number] | str]) -> list[str]:
    """Each as the command line's `--vary` takes it."""
    if not hasattr(vary, "items"):
        raise TypeError('vary is a dict, such as {"you.hp": range(10, 20)}')
    return [
        f"{name}={values if isinstance(values, str) else ','.join(map(_written, islice(values, MOST_VALUES_READ)))}"
        for name, values in vary.items()
    ]


def one_or_more(given: Any) -> list[Any]:  # noqa: ANN401
    """A lone name or fighter, or several."""
    return [given] if isinstance(given, str | int | Mapping) else list(given)
