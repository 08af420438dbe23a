"""The designer's questions. Each passes its arguments to the library, under the engine's names for them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypedDict, TypeVar, Unpack

from . import _native
from ._answers import (
    Answer,
    Audit,
    BalanceTable,
    CareerOdds,
    DiceChances,
    Grade,
    Odds,
    Policy,
    Sweep,
    TunedFight,
    TunedFoes,
    TunedRecovery,
    TunedRoster,
)
from ._faults import warn
from ._inputs import Fighter, Number, Roster, Rules, axes, checked, one_or_more, read_roster, read_rules, to_json
from .types import Method

Found = TypeVar("Found", bound=Answer)


class Accuracy(TypedDict, total=False):
    method: Method | None
    margin: float | None
    seed: int | None


class Start(TypedDict, total=False):
    you: Fighter | None
    foe: Fighter | None
    counters: Mapping[str, int] | None
    turn: int | None
    turn_limit: int | None


class Play(Accuracy, total=False):
    tactic: str | None
    slips: float | None
    opponent: str | None


class Question(Start, Play, total=False):
    detail: bool


class Graded(Start, Accuracy, total=False):
    pass


class Aim(Accuracy, total=False):
    target: float | None
    cost: float | None
    length: float | None
    within: float | None
    tactic: str | None
    slips: float | None


def _answer(kind: type[Found], found: _native.Answer, *inputs: _native.Rules | _native.Roster | None) -> Found:
    """Warns of what was noticed in the `inputs`, and in finding the answer."""
    answer = kind._of(found)
    warn([*(notice for each in inputs if each for notice in each.notices), *getattr(answer, "notices", [])])
    return answer


def odds(
    rules: Rules = "published",
    *,
    set: Mapping[str, Number] | None = None,
    cost: bool = True,
    **question: Unpack[Question],
) -> Odds:
    """The odds of one bout: exact, or for a large fight an estimate with its `margin`.

    Args:
        rules: The name of built-in rules, the path or the text of a rule file, or a dict with its keys.
        set: Other values for named numbers of the rules' `[tables]`.
        cost: Whether to give the life that a win costs.
        you, foe: A name, changes such as `"ogre,hp=14"`, or a dict. Left out, each is the rules' own.
        tactic: How you play: `"best"`, which it is if left out, `"random"`, a move or a habit.
        slips: The chance, on each of your turns, that you make any available move instead.
        opponent: How the foe plays: `"perfect"`, `"random"`, a move or a habit. Left out, he has his own habit.
        detail: Whether to give the spreads of what is left, of the turns and of the moves.
        counters, turn, turn_limit: Where the bout starts, and when it is called a draw.
        method: `"exact"` or `"estimate"`. Left out, it is exact where that takes about ten seconds or less.
        margin, seed: Half the width of an estimate's 95% interval, and the seed of its dice.
    """
    read = read_rules(rules, set)
    return _answer(Odds, _native.odds(read, to_json({"question": {**checked(question, Question), "cost": cost}})), read)


def career(
    rules: Rules = "published",
    *,
    bouts: int,
    training: Mapping[str, int] | None = None,
    set: Mapping[str, Number] | None = None,
    **question: Unpack[Question],
) -> CareerOdds:
    """The chance of winning so many `bouts` in a row. It takes the arguments of `odds`.

    Under rules that have training, `training` gives the points for each attribute after a win.
    """
    read, asked = read_rules(rules, set), {**checked(question, Question), "training": training}
    return _answer(CareerOdds, _native.career(read, to_json({"question": asked, "bouts": bouts})), read)


def sweep(
    rules: Rules = "published",
    *,
    vary: Mapping[str, Iterable[Number] | str] | None = None,
    target: float | None = None,
    bouts: int | None = None,
    audit: bool = False,
    training: Mapping[str, int] | None = None,
    set: Mapping[str, Number] | None = None,
    **question: Unpack[Question],
) -> Sweep:
    """The odds as one or two numbers vary. It takes the arguments of `odds`, and these:

    Args:
        vary: Such as `{"you.hp": range(10, 20)}`: an attribute of either side, or a named number, with its values.
            Left out, the answer is what one point more and one less of each is worth.
        target: A chance. The answer's `reaches` is the first point that has met it or crossed it.
        bouts, training: Ask for a career in place of one bout.
        audit: Asks for an audit in place of the odds.
    """
    read, asked = read_rules(rules, set), {**checked(question, Question), "training": training}
    varied = {"question": asked, "vary": axes(vary or {}), "target": target, "bouts": bouts, "audit": audit}
    return _answer(Sweep, _native.sweep(read, to_json(varied)), read)


def balance(
    roster: Roster | None = None,
    *,
    rules: Rules = "published",
    heroes: str | Iterable[str] = (),
    hero: str | None = None,
    detail: bool = False,
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    set: Mapping[str, Number] | None = None,
    **play: Unpack[Play],
) -> BalanceTable:
    """How every character of a roster fares against every other. It takes the play and the accuracy of `odds`.

    Args:
        roster: A CSV, .xlsx or .ods file, or a DataFrame. Left out, it is the rules' own named fighters.
        heroes, hero: Those in your seat, who meet all the others.
        detail: Whether to give the life that a win costs, and each bout's length.
        sheet: Which sheet of a workbook is the roster.
        columns: The heading of each attribute whose column has another name, such as `{"armour": "AC"}`.
    """
    read = read_rules(rules, set)
    cast = read_roster(roster, read, sheet, columns)
    yours = one_or_more(heroes) + ([] if hero is None else [hero])
    asked = {"question": {**checked(play, Play), "detail": detail}, "heroes": yours}
    return _answer(BalanceTable, _native.balance(read, to_json(asked), cast), read, cast)


def tune(
    roster: Roster | None = None,
    *,
    rules: Rules = "published",
    hero: Fighter | None = None,
    you: Fighter | None = None,
    foe: Fighter | None = None,
    opponent: str | None = None,
    change: str | Iterable[str] = (),
    bouts: int | None = None,
    training: Mapping[str, int] | None = None,
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    set: Mapping[str, Number] | None = None,
    **aim: Unpack[Aim],
) -> TunedRoster | TunedFoes | TunedFight | TunedRecovery:
    """Finds the monsters, the hero, the numbers or the recovery that give the fight you want.

    For a `hero`, it changes each monster of the `roster` (`TunedRoster`) or, with none, finds foes (`TunedFoes`).
    Given a `foe`, or more to `change` than the foes, it finds the least change to the fight (`TunedFight`). With
    `bouts`, it finds the recovery for so many wins in a row (`TunedRecovery`). A `TunedRoster` has the whole new
    roster in `csv`, to save or to give to `balance`.

    Args:
        hero, you: Either gives the hero: a name in the roster, or a fighter.
        target, cost, length: Give one: his chance of winning, the life that a win costs, or a bout's turns.
        within: How near is near enough: 0.01 for a chance, and a share of 0.05 for a cost or a length.
        change: What may change, such as `["hp", "you.armour"]` or a named number. Left out, the foe's plain numbers.
    """
    if hero is not None and you is not None:
        raise TypeError("hero and you are the same argument; give one")
    read = read_rules(rules, set)
    cast = read_roster(roster, read, sheet, columns)
    question = {"you": you if hero is None else hero, "foe": foe, "opponent": opponent, "training": training}
    asked = {"question": question, "aim": {**checked(aim, Aim), "change": one_or_more(change)}, "bouts": bouts}
    found = _native.tune(read, to_json(asked), cast)
    match found.name:
        case "TunedRoster":
            return _answer(TunedRoster, found, read, cast)
        case "TunedFoes":
            return _answer(TunedFoes, found, read)
        case "TunedFight":
            return _answer(TunedFight, found, read, cast)
        case _:
            return _answer(TunedRecovery, found, read)


def audit(
    rules: Rules = "published",
    *,
    matches: Fighter | Iterable[Fighter] = (),
    set: Mapping[str, Number] | None = None,
    **accuracy: Unpack[Accuracy],
) -> Audit:
    """Whether every move earns its place, when each of the `matches` meets his double and both play perfectly."""
    read, asked = read_rules(rules, set), {"question": checked(accuracy, Accuracy), "matches": one_or_more(matches)}
    return _answer(Audit, _native.audit(read, to_json(asked)), read)


def grade(
    habit: str, *, rules: Rules = "published", set: Mapping[str, Number] | None = None, **question: Unpack[Graded]
) -> Grade:
    """How far a `habit` can be exploited, and the reply that does it. The habit sits as `you`."""
    read = read_rules(rules, set)
    return _answer(Grade, _native.grade(read, to_json({"question": checked(question, Graded)}), habit), read)


def policy(
    rules: Rules = "published",
    *,
    opponent: str | None = None,
    set: Mapping[str, Number] | None = None,
    **start: Unpack[Start],
) -> Policy:
    """Best play as a table, with a row for each position."""
    read, asked = read_rules(rules, set), {**checked(start, Start), "opponent": opponent}
    return _answer(Policy, _native.policy(read, to_json({"question": asked})), read)


def dice(formula: str, *, rules: Rules | None = None, set: Mapping[str, Number] | None = None) -> DiceChances:
    """The chances of a formula, such as `"4d6kh3"`. With `rules` it may use their names, and their own fighters."""
    if set and rules is None:
        raise TypeError("set changes the numbers of some rules; give those too")
    read = None if rules is None else read_rules(rules, set)
    return _answer(DiceChances, _native.dice(formula, read), read)
