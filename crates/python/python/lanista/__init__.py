"""Design a duel: its exact odds, what it costs, and a balanced cast.

>>> import lanista
>>> round(lanista.odds(rules="siege", you="10", foe="10").win, 4)
0.5676

Every answer has typed fields, shows itself in a notebook, and has `to_pandas()`. `Game` plays the same rules.
"""

from . import _native, types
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
from ._faults import LanistaError, LanistaWarning
from ._game import Game
from ._questions import audit, balance, career, dice, grade, odds, policy, sweep, tune

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Audit",
    "BalanceTable",
    "CareerOdds",
    "DiceChances",
    "Game",
    "Grade",
    "LanistaError",
    "LanistaWarning",
    "Odds",
    "Policy",
    "Sweep",
    "TunedFight",
    "TunedFoes",
    "TunedRecovery",
    "TunedRoster",
    "audit",
    "balance",
    "career",
    "dice",
    "grade",
    "odds",
    "policy",
    "sweep",
    "tune",
    "types",
]
