"""The fields of every answer, view and event. scripts/python_types.py writes this from the engine's schema."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Measure = Literal["win", "score", "worth"]
"""The figure that best play maximises, and that `error_bound` covers."""

Method = Literal["exact", "estimate"]
"""How an answer was found."""


@dataclass(frozen=True, kw_only=True)
class Spread:
    """What is left of one attribute. A fallen fighter has 0 life."""

    mean: float
    chances: list[tuple[int, float]]
    """Each value with its chance, from the least up."""
    margin: float | None = None
    """For an estimate, half the width of the `mean`'s 95% interval."""
    margin_if_won: float | None = None
    mean_if_won: float | None = None
    """The mean over the bouts that you win, if you can."""


@dataclass(frozen=True, kw_only=True)
class PerSideByNameSpread:
    """One value for each side."""

    you: dict[str, Spread]
    foe: dict[str, Spread]


@dataclass(frozen=True, kw_only=True)
class Turns:
    """How long a bout lasts."""

    chances: list[tuple[int, float]]
    """Each number of turns with its chance, cut where less than 1e-9 remains."""
    endless: float
    """The chance that it never ends. Such a bout counts in the other spreads as it stands when it stalls."""
    margin: float | None = None
    """For an estimate, half the width of the `mean`'s 95% interval."""
    mean: float | None = None
    """Left out if some bouts never end."""


@dataclass(frozen=True, kw_only=True)
class PerSideByNameDouble:
    """One value for each side."""

    you: dict[str, float]
    foe: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Odds:
    """The chances of one bout, as fractions of 1."""

    win: float
    loss: float
    both_die: float
    draw: float
    """The turn limit comes first, someone escapes, or the fight never ends."""
    escape: float
    """The part of `draw` in which you escape."""
    score: float
    """`win` plus half of `both_die` and `draw`."""
    worth: float
    """`win` plus what the rules say that `escape` is worth. Against a habit, each win counts for the rules'
    `win_worth`."""
    measure: Measure
    method: Method
    error_bound: float
    """The true value of the `measure` is proved to be within this of the one given. In an estimate it is 1."""
    values: dict[str, float]
    """The `measure` if you open with each move whenever you can, and then play on as asked."""
    value_bounds: dict[str, float]
    """The error bound of each of `values`."""
    notices: list[str]
    """What a person should be told along with the figures."""
    cost: float | None = None
    """If the question asks for it, and you can win: the life that you lose in a bout that you win, on the mean."""
    cost_margin: float | None = None
    detail_samples: int | None = None
    """If those three are estimates, the bouts that were played for them. They may be where the odds are exact."""
    left: PerSideByNameSpread | None = None
    """With `detail`: what each side has left of his life, and of each attribute that a bout can change."""
    length: float | None = None
    """The expected number of turns, unless that did not converge."""
    length_margin: float | None = None
    """For an estimate, half the width of the `length`'s 95% interval."""
    margin: float | None = None
    """For an estimate, half the width of the `measure`'s 95% interval."""
    samples: int | None = None
    """For an estimate, the bouts that were played."""
    turns: Turns | None = None
    """With `detail`: how long the bout lasts."""
    use_margins: PerSideByNameDouble | None = None
    uses: PerSideByNameDouble | None = None
    """With `detail`: how often each side makes each of his moves in a bout, on the mean."""
    value_margins: dict[str, float] | None = None
    """For an estimate, the margin of each of `values`."""


@dataclass(frozen=True, kw_only=True)
class BoutPassed:
    """One bout of a career."""

    win: float
    """The chance of winning it, and all before it."""
    left: dict[str, Spread]
    """What those who do have left on entering the next. It is empty after the last."""
    margin: float | None = None
    """For an estimate, half the width of that chance's 95% interval."""


@dataclass(frozen=True, kw_only=True)
class CareerOdds:
    """The chance of winning every bout of a career."""

    win: float
    method: Method
    error_bound: float
    """The true chance is proved to be within this of `win`. In an estimate it is 1."""
    bouts: int
    notices: list[str]
    by_bout: list[BoutPassed] | None = None
    """With `detail`: the chance of getting past each bout, and what is left on entering the next."""
    margin: float | None = None
    """For an estimate, half the width of the chance's 95% interval."""
    samples: int | None = None
    """For an estimate, the careers that were played."""
    training: dict[str, int] | None = None
    """Where the rules allow training, the points that the figure assumes each attribute gets after a win."""


@dataclass(frozen=True, kw_only=True)
class DeadMove:
    """A move that perfect play can nearly do without."""

    reason: str
    """Why, in a sentence."""
    available: float
    """Under perfect play: the share of your turns in which it is available, and of those in which it is made."""
    made: float
    instead: str | None = None
    """The other move that is made most in those turns."""
    outdone_by: str | None = None
    """A move that is at least as good wherever this one can be made, whatever the foe does."""


@dataclass(frozen=True, kw_only=True)
class SweepPoint:
    """One point of a sweep. In JSON the fields of its answer stand beside `at`."""

    at: dict[str, int | float]
    win: float | None = None
    loss: float | None = None
    both_die: float | None = None
    draw: float | None = None
    """The turn limit comes first, someone escapes, or the fight never ends."""
    escape: float | None = None
    """The part of `draw` in which you escape."""
    score: float | None = None
    """`win` plus half of `both_die` and `draw`."""
    worth: float | None = None
    """`win` plus what the rules say that `escape` is worth. Against a habit, each win counts for the rules'
    `win_worth`."""
    measure: Measure | None = None
    method: Method
    error_bound: float
    """The true value of the `measure` is proved to be within this of the one given. In an estimate it is 1."""
    values: dict[str, float] | None = None
    """The `measure` if you open with each move whenever you can, and then play on as asked."""
    value_bounds: dict[str, float] | None = None
    """The error bound of each of `values`."""
    notices: list[str]
    """What a person should be told along with the figures."""
    cost: float | None = None
    """If the question asks for it, and you can win: the life that you lose in a bout that you win, on the mean."""
    cost_margin: float | None = None
    detail_samples: int | None = None
    """If those three are estimates, the bouts that were played for them. They may be where the odds are exact."""
    left: PerSideByNameSpread | None = None
    """With `detail`: what each side has left of his life, and of each attribute that a bout can change."""
    length: float | None = None
    """The expected number of turns, unless that did not converge."""
    length_margin: float | None = None
    """For an estimate, half the width of the `length`'s 95% interval."""
    margin: float | None = None
    """For an estimate, half the width of the `measure`'s 95% interval."""
    samples: int | None = None
    """For an estimate, the bouts that were played."""
    turns: Turns | None = None
    """With `detail`: how long the bout lasts."""
    use_margins: PerSideByNameDouble | None = None
    uses: PerSideByNameDouble | None = None
    """With `detail`: how often each side makes each of his moves in a bout, on the mean."""
    value_margins: dict[str, float] | None = None
    """For an estimate, the margin of each of `values`."""
    bouts: int | None = None
    by_bout: list[BoutPassed] | None = None
    """With `detail`: the chance of getting past each bout, and what is left on entering the next."""
    training: dict[str, int] | None = None
    """Where the rules allow training, the points that the figure assumes each attribute gets after a win."""
    ban_cost: dict[str, float] | None = None
    """That, less your score without each move, which you still make where you have no other. A move that you could
    never have is left out."""
    best_habit_score: float | None = None
    """Its score against the best reply, which is the `worst_case` of its grade."""
    passed: bool | None = None
    """Whether you ever have a choice, every ban costs at least 0.03, the best habit scores at most 0.10, and at most
    0.10 are draws."""
    verdict: list[str] | None = None
    """The findings in plain words, the overall one first."""
    matches: list[dict[str, int | str]] | None = None
    """The fighters who each met their double."""
    never_available: list[str] | None = None
    """The moves that you could never have in those matches."""
    best_habit: str | None = None
    """The move that scores most if you make it whenever you can."""
    dead_moves: dict[str, DeadMove] | None = None
    """Why each move hardly matters whose ban costs less than 0.03. A sweep leaves it out."""


@dataclass(frozen=True, kw_only=True)
class Difference:
    """What a change adds to the figures of the fight as it is."""

    chance: float
    """To the measure."""
    cost: float | None = None
    """To the life that a win costs."""
    cost_margin: float | None = None
    margin: float | None = None
    """If either is an estimate, half the width of the difference's 95% interval."""


@dataclass(frozen=True, kw_only=True)
class Sensitivity:
    """What a small change to one attribute or named number does."""

    name: str
    value: int | float
    """As it is, or the middle value of its roll."""
    step: int | float
    """The change that was tried: 1, or less for a fraction."""
    less: Difference | None = None
    """Each is left out if it cannot have that value."""
    more: Difference | None = None


@dataclass(frozen=True, kw_only=True)
class Sweep:
    """The answers of a sweep."""

    varied: dict[str, list[int | float]]
    """The values of each name that was varied."""
    points: list[SweepPoint]
    """For each value of the first, each of the second. With nothing to vary, the first is the fight as it is."""
    reaches: dict[str, int | float] | None
    """The first point at which the measure has met the target or crossed it, from the side on which it started."""
    notices: list[str]
    sensitivities: list[Sensitivity] | None = None
    """With nothing to vary: what one point more and one less of each attribute and named number is worth, largest
    first."""
    target: float | None = None


@dataclass(frozen=True, kw_only=True)
class Character:
    """One row of a roster."""

    name: str
    fighter: dict[str, int | str]
    habit: str | None = None
    """Left out, he has the habit that the rules give a foe."""


@dataclass(frozen=True, kw_only=True)
class BadPairing:
    """Two characters whose bout cannot be answered."""

    you: str
    foe: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class BalanceTable:
    """The chance that each character of a row, played by you, beats each of a column, who plays by his habit."""

    characters: list[Character]
    """The whole roster, each with the habit that was used."""
    rows: list[str]
    """The names of those in your seat, and of those in the foe's."""
    columns: list[str]
    tactic: str
    """How you play in `best`, and in all that follows from it."""
    slips: float
    best: list[list[float]]
    """With that tactic, which unless another is asked for is the play that wins most: `best[row][column]`."""
    random: list[list[float]]
    """With random play: `random[row][column]`."""
    best_bounds: list[list[float]]
    """How much more than each cell of `best` its true chance may be."""
    random_bounds: list[list[float]]
    """The same for `random`."""
    method: Method
    """`estimate` if any cell is one."""
    row_means: list[float | None]
    """The mean of each row and each column of `best`, less its faults."""
    column_means: list[float | None]
    beats_all: list[str]
    """Those who beat all whom they meet more often than not, and those whom all beat so. A lone hero's foes are not
    named."""
    loses_to_all: list[str]
    faults: list[BadPairing]
    """The pairings that cannot be answered. Their cells have 0, with a bound of 1."""
    error_bound: float
    """The largest of any cell that is not a fault."""
    notices: list[str]
    best_margins: list[list[float | None]] | None = None
    """If any cell of `best` is an estimate: the margin of each, which an exact one does not have."""
    cost: list[list[float | None]] | None = None
    """With `detail`: the life that a win costs, where one can be had, and the expected turns, where those converged."""
    cost_margins: list[list[float | None]] | None = None
    escape_margins: list[list[float | None]] | None = None
    escapes: list[list[float]] | None = None
    """Where the rules have an escape: how often you get away, if you value that as they do and play your best."""
    length: list[list[float | None]] | None = None
    length_margins: list[list[float | None]] | None = None
    random_escape_margins: list[list[float | None]] | None = None
    random_escapes: list[list[float]] | None = None
    """The same with random play."""
    random_margins: list[list[float | None]] | None = None
    """The same for `random`, `escapes` and `random_escapes`."""


@dataclass(frozen=True, kw_only=True)
class Audit:
    """Each figure is a mean over mirror matches. Where you are restricted, the foe knows it."""

    score: float
    """Your score with free play."""
    ban_cost: dict[str, float]
    """That, less your score without each move, which you still make where you have no other. A move that you could
    never have is left out."""
    best_habit_score: float
    """Its score against the best reply, which is the `worst_case` of its grade."""
    draw: float
    """How often free perfect play ends in a draw, which an escape is too."""
    passed: bool
    """Whether you ever have a choice, every ban costs at least 0.03, the best habit scores at most 0.10, and at most
    0.10 are draws."""
    verdict: list[str]
    """The findings in plain words, the overall one first."""
    matches: list[dict[str, int | str]]
    """The fighters who each met their double."""
    never_available: list[str]
    """The moves that you could never have in those matches."""
    method: Method
    error_bound: float
    notices: list[str]
    best_habit: str | None = None
    """The move that scores most if you make it whenever you can."""
    dead_moves: dict[str, DeadMove] | None = None
    """Why each move hardly matters whose ban costs less than 0.03. A sweep leaves it out."""
    margin: float | None = None
    """For an estimate, half the width of the widest 95% interval of its figures."""


@dataclass(frozen=True, kw_only=True)
class Grade:
    """The habit sits as "you", under the turn limit that perfect play would have."""

    habit: str
    perfect: float
    """The score of perfect play in that seat."""
    worst_case: float
    """The habit's score against the best reply to it."""
    exploitability: float
    """The first less the second."""
    method: Method
    error_bound: float
    reply: list[str]
    """That best reply, in a few sentences."""
    notices: list[str]
    margin: float | None = None
    """For an estimate, half the width of the widest 95% interval of its figures."""


@dataclass(frozen=True, kw_only=True)
class Policy:
    """Best play in every position in which you have a move, whatever either side did to get there."""

    csv: str
    """A row for each position. The columns before `move` say which it is. Against perfect play, a column for each move
    then has the chance with which to make it. The last is named for the `measure`, and has its value."""
    positions: int
    measure: Measure
    error_bound: float
    """The largest of any row."""
    notices: list[str]


@dataclass(frozen=True, kw_only=True)
class DiceChances:
    """All that a formula can come to."""

    mean: float
    chances: list[tuple[int | float, float]]
    """Each value with its chance, in rising order."""


ErrorKind = Literal[
    "invalid", "rules", "roster", "record", "illegal_move", "out_of_dice", "too_large", "request", "cancelled"
]
"""What sort of thing was refused."""

Goal = Literal["win", "cost", "length"]
"""The figure that was aimed at."""


@dataclass(frozen=True, kw_only=True)
class SingleMove:
    """The one move that does best if the hero makes it whenever he can. Players find that first."""

    name: str
    win: float
    error_bound: float
    """The true chance is at most this much more than `win`."""
    margin: float | None = None
    """For an estimate, half the width of the 95% interval."""


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A foe, and the hero's chance of beating him."""

    fighter: dict[str, int | str]
    win: float
    error_bound: float
    """The true chance is at most this much more than `win`."""
    best_single_move: SingleMove | None = None
    """For a foe who is the result of tuning."""
    cost: float | None = None
    """Where either is aimed at: the life that a win costs, and the bout's length, as in `odds`."""
    cost_margin: float | None = None
    length: float | None = None
    length_margin: float | None = None
    margin: float | None = None
    """For an estimate, half the width of the 95% interval."""


@dataclass(frozen=True, kw_only=True)
class TunedMonster:
    name: str
    before: Candidate
    after: Candidate
    reached: bool
    """False if the target is out of reach. `after` is then the nearest that was found."""
    target: float | None = None
    """Left out for a monster who has none, and so is unchanged."""


@dataclass(frozen=True, kw_only=True)
class TunedRoster:
    """A roster with each monster moved toward his target."""

    hero: Character
    goal: Goal
    """The figure that the targets are of."""
    tactic: str
    monsters: list[TunedMonster]
    csv: str
    """The new roster, with the author's other columns, and the true odds in the column `hero_wins`."""
    notices: list[str]


@dataclass(frozen=True, kw_only=True)
class TunedFoes:
    """Foes that a hero beats about as often as was asked."""

    hero: dict[str, int | str]
    goal: Goal
    """The figure that was aimed at, and the value that it was to have."""
    target: float
    tactic: str
    foes: list[Candidate]
    """Each way to meet the target that was found. If none is near enough, the nearest of all."""
    reached: bool
    notices: list[str]


@dataclass(frozen=True, kw_only=True)
class Alteration:
    """A change to one attribute or named number. A rolled attribute keeps its dice, and its middle value is given."""

    name: str
    before: int | float
    after: int | float


@dataclass(frozen=True, kw_only=True)
class TunedFight:
    """A fight that has been changed to meet a target."""

    goal: Goal
    """The figure that was aimed at, and the value that it was to have."""
    target: float
    tactic: str
    changes: list[Alteration]
    """It is empty if the fight is best left as it is."""
    before: Candidate
    """Their `fighter` is the hero. Against several foes, their figures are means."""
    after: Candidate
    reached: bool
    """False if the target is out of reach. `after` is then the nearest that was found."""
    notices: list[str]


@dataclass(frozen=True, kw_only=True)
class RecoveryOdds:
    points: str
    win: float
    error_bound: float
    margin: float | None = None
    """For an estimate, half the width of the 95% interval."""


@dataclass(frozen=True, kw_only=True)
class TunedRecovery:
    """The recovery that comes nearest to a chance of winning several bouts in a row."""

    target: float
    tactic: str
    bouts: int
    key: str
    """The key of a rule file that sets it: `recovery.points` in version 1, and `recovery.does` in version 2."""
    points: str
    """The value for that key."""
    win: float
    error_bound: float
    """The true chance is at most this much more than `win`."""
    reached: bool
    """Whether `win` is near enough to the target."""
    nearby: list[RecoveryOdds]
    """The recoveries on either side of the target, the lesser first. Empty if no recovery that was tried reaches it."""
    notices: list[str]
    best_single_move: SingleMove | None = None
    """With that recovery."""
    margin: float | None = None
    """For an estimate, half the width of the 95% interval."""


Phase = Literal["playing", "between", "training", "over", "reward"]
"""What a game is waiting for."""


@dataclass(frozen=True, kw_only=True)
class Meter:
    """An attribute or a counter."""

    name: str
    label: str
    text: str
    """As it is to be shown, such as `7`, `7/12`, `d8+3` or `dragon`. It is empty for a badge, whose label says all."""
    value: int
    """It is 0 for dice."""
    least: int
    """The bounds within which it moves. They are the same for one that cannot change in a bout."""
    most: int
    is_a_counter: bool
    help: str | None = None
    """For a piece of gear, what it does."""


@dataclass(frozen=True, kw_only=True)
class SideView:
    """One fighter as he stands."""

    name: str
    fighter: dict[str, int | str]
    """With his wounds."""
    driver: str
    """`host`, or what else chooses for him."""
    life: Meter
    meters: list[Meter]
    """His other attributes, and then his counters."""
    look: list[str]
    """The words for how he is drawn, and then the names of his gear. With none, he is the usual figure of `figures`."""
    last: str | None = None
    """The name of his move in the last turn, and its pose."""
    pose: str | None = None


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A move or a reward."""

    name: str
    label: str
    available: bool
    effect: str
    """What it will do from here or, if it is not available, why not. It may be empty."""
    brief: str
    """The same in about 20 characters, such as `4–11, 65%`. It may be empty."""
    risk: str
    """Which of the moves that the other side has now get the better of it, as in `loses to PARRY, BASH`. It may be
    empty."""
    foe_brief: str
    """The `brief` of the same move for the foe, where the rules give one."""
    help: str
    """What the rules say of it."""
    key: str | None = None
    """A letter or digit in lower case. It is the same throughout a bout, and no other in the list has it."""
    look: list[str] | None = None
    """For a reward, under rules that have gear: your `look` once you have taken it."""
    pose: str | None = None


@dataclass(frozen=True, kw_only=True)
class DuelLabels:
    """The words that a fight screen needs. Each is one line, except `summary`."""

    title: str
    summary: str
    """The rules in a few sentences."""
    turn: str
    turns_left: str
    bout: str
    prompt: str
    damage: str
    """What stands for a wound whose size is hidden."""
    again: str
    """The question after a win."""
    reward_prompt: str
    yes: str
    no: str
    hint: str
    quit: str


@dataclass(frozen=True, kw_only=True)
class PerSideUint32:
    """One value for each side."""

    you: int
    foe: int


Side = Literal["you", "foe"]
"""One of the two in a duel. Outcomes and odds are always stated for `You`."""


@dataclass(frozen=True, kw_only=True)
class Exchange:
    """The last turn at a glance, where both sides made a move."""

    wounds: PerSideUint32
    """The life that each side lost."""
    text: str
    """Both moves and what came of them, in a short sentence with no figures."""
    better: Side | None = None
    """The side who got the better of it."""
    stopped: Side | None = None
    """The side whose blow was stopped."""


Outcome = Literal["win", "loss", "both_die", "draw", "you_escape", "foe_escapes"]
"""How a bout ended, for you."""


@dataclass(frozen=True, kw_only=True)
class TrainingRow:
    """One attribute under a plan of training."""

    name: str
    label: str
    now: int
    most: int
    """The most points that it can take, while the other rows keep theirs."""
    spent: int
    after: int
    takes_the_rest: bool
    """Whether it gets the points that are left, and so has no place in a plan."""


@dataclass(frozen=True, kw_only=True)
class TrainingView:
    """What a plan of training would do."""

    points: int
    """All that there is to share."""
    rows: list[TrainingRow]
    wasted: int
    """The points that no attribute can take."""
    plan: dict[str, int]
    """As much of the plan as is allowed. In JSON, its fields are those of the command `train`."""
    confirm: str
    """What to write on the control that carries it out, such as `TRAIN: STRENGTH +1, CONSTITUTION +3`."""


@dataclass(frozen=True, kw_only=True)
class DuelView:
    phase: Phase
    bout: int
    """From 1."""
    turn: int
    """The number of the coming turn."""
    you: SideView
    foe: SideView
    shared: list[Meter]
    """The counters that belong to neither side."""
    moves: list[Choice]
    """Your moves, in the order of the rules, less those that need a badge which you lack."""
    foe_moves: list[Choice]
    """The same for the foe, if the host drives him."""
    rewards: list[Choice]
    """In the `reward` phase, every reward of the rules, less those unavailable ones that have an empty `needs`."""
    interlude: list[str]
    """The lines that told of the latest recovery, training and reward. A bout's events start after them, so put these
    at the head of its log."""
    intro: str
    """The ladder's line about this foe, or nothing."""
    banner: str
    """What to keep in view during the bout: the move that the foe has announced, if he is one who does, or else
    `intro`."""
    tell: str
    """Once the bout is over: the foe's tell, if he has one, and how often you read it."""
    is_a_run: bool
    """A run of The Games teaches its rules by play, and goes on after a win with no question."""
    yielded: bool
    """Whether the loser gave up, and so is alive."""
    may_yield: bool
    foe_may_start: bool
    """Whether a foe can move as a bout begins, before you are asked for anything."""
    summing_up: str
    """Once the game is over, the whole career in a sentence. It is empty after a single bout."""
    figures: str
    """How the rules ask for the fighters to be drawn: `gladiators`, `plain`, `beasts`, `none`, or a word of their
    own."""
    labels: DuelLabels
    reference: list[str]
    """Lines of fixed width for the page of rules, such as a table of damage. Most rules have none."""
    notices: list[str]
    """What the player should be told once, apart from the fight."""
    hints: bool
    bouts: int | None = None
    """The rungs of the ladder, if there is one."""
    distance: Meter | None = None
    """The shared counter named `range`, which is drawn as the gap between the figures. It is in `shared` too."""
    exchange: Exchange | None = None
    """The last turn at a glance, if both sides made a move in it."""
    outcome: Outcome | None = None
    training: TrainingView | None = None
    """In the `training` phase, what comes of a plan that spends nothing."""
    turns_left: int | None = None


@dataclass(frozen=True, kw_only=True)
class PerSideString:
    """One value for each side."""

    you: str
    foe: str


@dataclass(frozen=True, kw_only=True)
class SafeNumbers:
    """The numbers that win for whoever leaves them: runs of `width`, the lowest from `first`, one every `period`."""

    first: str
    width: str
    period: str


@dataclass(frozen=True, kw_only=True)
class NumbersView:
    phase: Phase
    goal: str
    """What is left: 0 after an overshoot."""
    opening: str
    """The goal with which this game began."""
    least: str
    limit: str
    last_wins: bool
    two_players: bool
    to_move: Side
    score: PerSideUint32
    """Games won so far."""
    names: PerSideString
    summary: str
    """The rules in a few sentences."""
    safe: SafeNumbers
    """The secret of the game: show it only with a hint."""
    hints: bool
    winner: Side | None = None


@dataclass(frozen=True, kw_only=True)
class Told:
    """An event with its words."""

    text: str
    """Empty if the wording passes over the event. It may run to several lines."""
    type: Literal[
        "entered",
        "moved",
        "passed",
        "rolled",
        "said",
        "dodged",
        "wounded",
        "healed",
        "finished",
        "rested",
        "rewarded",
        "read",
        "triumphed",
        "opened",
        "took",
        "decided",
    ]
    bout: int | None = None
    you: dict[str, int | str] | None = None
    foe: dict[str, int | str] | None = None
    side: Side | None = None
    name: str | None = None
    pose: str | None = None
    dice: str | None = None
    faces: list[int] | None = None
    total: str | None = None
    dropped: list[int] | None = None
    """The places among `faces`, from 0, of those that do not count."""
    succeeded: bool | None = None
    damage: int | None = None
    life: int | None = None
    points: int | None = None
    outcome: Outcome | None = None
    yielded: bool | None = None
    turn: int | None = None
    bouts: int | None = None
    goal: str | None = None
    limit: str | None = None
    count: str | None = None
    winner: Side | None = None


HintStep = Literal["nudge", "move", "values"]
"""How much a hint gives away."""


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """All that the solver knows about one position. It lists only the moves that are available there."""

    odds: Odds
    mix: dict[str, float]
    """How often best play takes each move here."""
    foe_mix: dict[str, float]
    """How often the foe does."""
    table: dict[str, dict[str, float]]
    """The measure after each of your moves meets each of his."""


@dataclass(frozen=True, kw_only=True)
class Hint:
    """Advice for whoever is to move."""

    step: HintStep
    text: str
    """A short paragraph."""
    table: list[str]
    """At the last step, the value of every move, as lines for a fixed-width font."""
    analysis: Analysis | None = None
    """In any fight, from the second step: the figures behind the advice on a move."""
    best: str | None = None
    """In any fight, from the second step: the name of the move to play most often, or of the reward to take."""
    count: str | None = None
    """In Battle of Numbers, from the second step: a winning play, if there is one."""


Mark = Literal["inaccuracy", "mistake", "blunder"]
"""A decision that cost at least 5, 10 or 15 points."""


@dataclass(frozen=True, kw_only=True)
class TurnReview:
    at: int
    """Give this to `branch` to see the game, or to play on, from just before this turn."""
    turn: int
    played: str
    """Your move, the foe's, and the best one, in the game's own words."""
    reply: str
    best: str
    before: float
    decision: float
    """Never above 0, but for rounding."""
    luck: float
    after: float
    error_bound: float
    """The true chances are at most this much more than `before` and `after`."""
    verdict: str
    """What your move cost and what was better, in a sentence or two. Empty if you made no move."""
    story: list[str]
    """What happened, as it was told."""
    margin: float | None = None
    """For an estimate, half the width of the widest 95% interval of its chances."""
    mark: Mark | None = None


@dataclass(frozen=True, kw_only=True)
class RewardReview:
    """A reward that was taken, graded."""

    at: int
    """Give this to `branch` to choose again."""
    taken: str
    """The labels of the one that was taken, and of the best."""
    best: str
    values: dict[str, float]
    """With each reward by its name, the chance of winning the next `bouts` bouts: the rest of a ladder, or else one."""
    error_bound: float
    """The true chances are at most this much more than `values`."""
    bouts: int
    decision: float
    """Never above 0."""
    verdict: str
    margin: float | None = None
    """For an estimate, half the width of the widest 95% interval of `values`."""
    mark: Mark | None = None


@dataclass(frozen=True, kw_only=True)
class BoutReview:
    """The decisions and luck of its turns add up to `after` less `before`."""

    bout: int
    """Its place in the game, from 1."""
    title: str
    """Such as "Bout 2: you v THE ORC, hp 20 v 15"."""
    measure: Measure
    """What the figures are chances of."""
    before: float
    """Your chances before the first turn, and after the last."""
    after: float
    decision: float
    """The sums over the turns."""
    luck: float
    error_bound: float
    """The largest of any turn."""
    turns: list[TurnReview]
    notices: list[str]
    ending: Outcome | None = None
    """The same, with an escape told apart from a draw."""
    margin: float | None = None
    """For an estimate, half the width of the widest 95% interval of its chances."""
    outcome: Outcome | None = None
    """Left out while the bout is open. An escape is a `draw` here."""
    reward: RewardReview | None = None
    """The reward that you took after it."""


@dataclass(frozen=True, kw_only=True)
class Costliest:
    bout: int
    at: int
    """Give this to `branch` to choose again."""
    cost: float
    """What it cost, from 0 to 1."""
    text: str
    """When it was, and the verdict on it."""


@dataclass(frozen=True, kw_only=True)
class Review:
    """Your side of a game, graded."""

    bouts: list[BoutReview]
    """Each bout, or each Battle of Numbers, in which you made a move."""
    retry: bool
    """Whether the game was played on from another, and so is no first try."""
    hints: int
    """The choices of the whole game for which a hint was taken."""
    costliest: Costliest | None = None
    """The move or the reward that cost most, if any cost half a point."""
    player: str | None = None
    """The name that the game is signed with."""
