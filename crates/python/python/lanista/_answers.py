"""The answers to questions: their fields, how they are shown, and their rows in a DataFrame."""

from __future__ import annotations

import io
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Self

import msgspec

from . import _native, types

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]


class Answer:
    """It prints as the command line does, and is a table or a chart in a notebook."""

    _text: str
    _html: str

    @classmethod
    def _of(cls, found: _native.Answer) -> Self:
        answer = msgspec.json.decode(found.json, type=cls)
        vars(answer).update(_text=found.text, _html=found.html)
        return answer

    def __repr__(self) -> str:
        return self._text.rstrip("\n")

    def _repr_html_(self) -> str:
        return f"<style>\n{_native.style()}</style>\n{self._html}"

    def _rows(self) -> list[Row]:
        return [_figures(self)]

    def to_pandas(self) -> pandas.DataFrame:
        """Its figures as a table. A column that would be empty is left out."""
        import pandas

        return pandas.json_normalize(self._rows()).dropna(axis="columns", how="all")


def _figures(record: Any) -> Row:  # noqa: ANN401
    """Its fields, less the lists, which do not fit in one row."""

    def without_lists(fields: Row) -> Row:
        kept = ((name, value) for name, value in fields.items() if not isinstance(value, list))
        return {name: without_lists(value) if isinstance(value, dict) else value for name, value in kept}

    return without_lists(asdict(record))


def _candidate(candidate: types.Candidate) -> Row:
    """His attributes, and then how the hero fares against him."""
    figures = _figures(candidate)
    return {**figures.pop("fighter"), **figures}


class Odds(Answer, types.Odds):
    """The odds of one bout. In a DataFrame they are one row."""


class CareerOdds(Answer, types.CareerOdds):
    """The chance of winning several bouts in a row. With `detail`, its DataFrame has a row for each bout."""

    def _rows(self) -> list[Row]:
        each = [{"bout": number, **_figures(bout)} for number, bout in enumerate(self.by_bout or [], 1)]
        return each or super()._rows()


class Sweep(Answer, types.Sweep):
    """Its DataFrame has a row for each point or, where nothing was varied, for each number that could be."""

    def _rows(self) -> list[Row]:
        if self.sensitivities is not None:
            return [{"name": each.name, **_figures(each)} for each in self.sensitivities]
        return [{**figures.pop("at"), **figures} for figures in map(_figures, self.points)]


class BalanceTable(Answer, types.BalanceTable):
    """Who beats whom. Its DataFrame has a row for each `hero` and `foe`, with `win`, `random` and any other figures."""

    def _rows(self) -> list[Row]:
        tables = {
            "win": self.best,
            "error_bound": self.best_bounds,
            "margin": self.best_margins,
            "cost": self.cost,
            "cost_margin": self.cost_margins,
            "length": self.length,
            "length_margin": self.length_margins,
            "escape": self.escapes,
            "escape_margin": self.escape_margins,
            "random": self.random,
            "random_error_bound": self.random_bounds,
            "random_margin": self.random_margins,
            "random_escape": self.random_escapes,
            "random_escape_margin": self.random_escape_margins,
        }
        faults = {(fault.you, fault.foe): fault.reason for fault in self.faults}

        def pairing(row: int, column: int) -> Row:
            hero, foe = self.rows[row], self.columns[column]
            fault = faults.get((hero, foe))
            # The 0 in the cell of a fault is no chance, and would pass for one in a mean.
            figures = {name: None if fault else table[row][column] for name, table in tables.items() if table}
            return {"hero": hero, "foe": foe, **figures, "fault": fault}

        return [pairing(row, column) for row in range(len(self.rows)) for column in range(len(self.columns))]


class TunedRoster(Answer, types.TunedRoster):
    """`csv` is the new roster. Its DataFrame has a row for each monster as he now is, and `before.` for how he was."""

    def _rows(self) -> list[Row]:
        return [
            {
                "name": monster.name,
                **_candidate(monster.after),
                "target": monster.target,
                "reached": monster.reached,
                "before": _candidate(monster.before),
            }
            for monster in self.monsters
        ]


class TunedFoes(Answer, types.TunedFoes):
    """Foes who meet the aim. Its DataFrame has a row for each."""

    def _rows(self) -> list[Row]:
        return [_candidate(foe) for foe in self.foes]


class TunedFight(Answer, types.TunedFight):
    """The least change that meets the aim. Its DataFrame has a row for the fight before, and one for after."""

    def _rows(self) -> list[Row]:
        return [
            {"when": "before", **{each.name: each.before for each in self.changes}, **_figures(self.before)},
            {"when": "after", **{each.name: each.after for each in self.changes}, **_figures(self.after)},
        ]


class TunedRecovery(Answer, types.TunedRecovery):
    """The recovery that meets the aim. In a DataFrame it is one row."""


class Audit(Answer, types.Audit):
    """Whether every move earns its place. Its DataFrame has a row for each move."""

    def _rows(self) -> list[Row]:
        reasons = {move: dead.reason for move, dead in (self.dead_moves or {}).items()}
        return [
            {"move": move, "ban_cost": cost, "margin": self.margin, "reason": reasons.get(move)}
            for move, cost in self.ban_cost.items()
        ]


class Grade(Answer, types.Grade):
    """How far a habit can be exploited. In a DataFrame it is one row."""


class Policy(Answer, types.Policy):
    """Best play. Its DataFrame, like its `csv`, has a row for each position."""

    def to_pandas(self) -> pandas.DataFrame:
        import pandas

        # A move may be called `none` or `null`.
        return pandas.read_csv(io.StringIO(self.csv), keep_default_na=False, na_values=[""])


class DiceChances(Answer, types.DiceChances):
    """All that a formula can come to. Its DataFrame has a row for each value."""

    def _rows(self) -> list[Row]:
        return [{"value": value, "chance": chance} for value, chance in self.chances]
