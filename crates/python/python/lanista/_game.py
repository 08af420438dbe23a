"""A game in progress."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypedDict, TypeVar, Unpack

import msgspec

from . import _native
from ._faults import warn
from ._inputs import Fighter, Number, Rules, checked, read_file, read_rules, to_json
from .types import DuelView, Hint, HintStep, NumbersView, Review, Side, Told

View_co = TypeVar("View_co", bound=DuelView | NumbersView, covariant=True)


class Duel(TypedDict, total=False):
    you: Fighter | None
    foe: Fighter | None
    tactic: str | None
    opponent: str | None
    names: Mapping[Side, str]
    counters: Mapping[str, int] | None
    turn: int | None
    turn_limit: int | None
    training: bool
    single: bool
    no_hints: bool


class Numbers(TypedDict, total=False):
    goal: int | None
    limit: int | None
    least: int | None
    last_wins: bool
    machine_first: bool
    two_players: bool
    single: bool
    no_hints: bool


def _fresh(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed


def _opening(seed: int | None, duel: Duel) -> str:
    """The engine has each side's name, fighter and driver together, where a question has them apart."""
    setup, names = dict(checked(duel, Duel)), duel.get("names", {})
    setup.pop("names", None)
    setup["you"] = {"name": names.get("you"), "fighter": duel.get("you"), "driver": setup.pop("tactic", None)}
    setup["foe"] = {"name": names.get("foe"), "fighter": duel.get("foe"), "driver": setup.pop("opponent", None)}
    return to_json({"setup": setup, "seed": _fresh(seed)})


def _read(rules: Rules, numbers: Mapping[str, Number] | None) -> _native.Rules:
    read = read_rules(rules, numbers)
    warn(read.notices)
    return read


class Game(Generic[View_co]):
    """A game, from its first move to its last. A call that raises leaves it unchanged.

    `Game(...)` starts a fight. The same arguments, `seed` and moves always give the same one. It takes the rules, the
    fighters and the start of `odds`, and these:

    Args:
        tactic, opponent: Who chooses each side's moves. `"host"` is your code, which by default moves for you.
        names: Such as `{"you": "MARCUS", "foe": "THE OGRE"}`.
        single: One bout, with no career after it.
    """

    __module__ = "lanista"

    def __init__(
        self: Game[DuelView],
        rules: Rules = "published",
        *,
        seed: int | None = None,
        set: Mapping[str, Number] | None = None,
        **duel: Unpack[Duel],
    ) -> None:
        self._become(_native.Game.start(_read(rules, set), _opening(seed, duel)))

    def _become(self, now: _native.Game) -> None:
        self._now = now
        self._view: Any = None

    @staticmethod
    def _of(now: _native.Game) -> Game[Any]:
        game: Game[Any] = Game.__new__(Game)
        game._become(now)
        return game

    @staticmethod
    def fight(
        rules: Rules = "published",
        *,
        seed: int | None = None,
        set: Mapping[str, Number] | None = None,
        **duel: Unpack[Duel],
    ) -> Game[DuelView]:
        """One bout, fought to its end with no moves asked for. Unless you have a `tactic`, you play `"best"`."""
        return Game._of(_native.Game.fight(_read(rules, set), _opening(seed, duel)))

    @staticmethod
    def numbers(*, seed: int | None = None, **setup: Unpack[Numbers]) -> Game[NumbersView]:
        """A Battle of Numbers. A `goal` or a `limit` that is left out is rolled."""
        return Game._of(_native.Game.numbers(to_json({"setup": checked(setup, Numbers), "seed": _fresh(seed)})))

    @staticmethod
    def load(record: str | os.PathLike[str]) -> Game[Any]:
        """Takes a game up from the text that `save` gave, or from the path of a record file."""
        if isinstance(record, str) and "{" in record:
            return Game._of(_native.Game.load(record.encode()))
        return Game._of(_native.Game.load(read_file(record)))

    def save(self) -> str:
        """The text of a record file, which the command line and the page read too."""
        return self._now.save()

    def __reduce__(self) -> tuple[Callable[[str], Game[Any]], tuple[str]]:
        return Game.load, (self.save(),)

    def __repr__(self) -> str:
        return "\n".join(event.text for event in self.events if event.text) or super().__repr__()

    @property
    def view(self) -> View_co:
        """All that is needed to draw the game as it stands. Its `phase` says which call is due."""
        if self._view is None:
            view = json.loads(self._now.view())
            self._view = msgspec.convert(view, DuelView if view["game"] == "duel" else NumbersView)
        shown: View_co = self._view
        return shown

    @property
    def events(self) -> list[Told]:
        """All that has happened since this bout, or this Battle of Numbers, began."""
        return msgspec.json.decode(self._now.events(), type=list[Told])

    @property
    def seed(self) -> int | None:
        return self._now.seed()

    def _play(self, **command: object) -> list[Told]:
        now, events = self._now.play(to_json(command))
        self._become(now)
        return msgspec.json.decode(events, type=list[Told])

    def turn(self, you: str | None = None, foe: str | None = None) -> list[Told]:
        """One turn of a fight, and what came of it. Name a move for each side that your code drives."""
        return self._play(type="turn", you=you, foe=foe)

    def take(self, count: int) -> list[Told]:
        """A play in Battle of Numbers. The machine answers at once."""
        return self._play(type="take", count=count)

    def yield_(self, side: Side = "you") -> list[Told]:
        """Gives up a fight, where the rules allow it."""
        return self._play(type="yield", side=side)

    def reward(self, name: str) -> list[Told]:
        """Takes one of the rewards on offer."""
        return self._play(type="reward", name=name)

    def train(self, *, strength: int = 0, dexterity: int = 0) -> list[Told]:
        """Shares the recovery points. The rest go to constitution."""
        return self._play(type="train", strength=strength, dexterity=dexterity)

    def next(self) -> list[Told]:
        """Goes on to the next game or bout."""
        return self._play(type="next")

    def stop(self) -> list[Told]:
        """Retires between games or bouts."""
        return self._play(type="stop")

    def hint(self, step: HintStep = "move") -> Hint:
        """Advice: a `"nudge"`, the best `"move"`, or the `"values"` of every move. It takes no draw from the dice."""
        now, hint = self._now.hint(to_json(step))
        self._become(now)
        return msgspec.json.decode(hint, type=Hint)

    def review(self) -> Review:
        """What each turn gained or lost, by decision and by luck."""
        return msgspec.json.decode(self._now.review(), type=Review)

    def branch(self, at: int | None = None, *, seed: int | None = None) -> Game[View_co]:
        """A retry, with fresh dice, from the turn that a review gives as `at`, or else from where the game stands."""
        return Game._of(self._now.branch(to_json({"at": at, "seed": _fresh(seed)})))
