"""Three built-in duels, as an author would solve them without Lanista. Each gives your chance of winning.

The peers get every help that is easy to give: dice are summed beforehand, and rounds that change nothing are left out.
"""

import tempfile
from fractions import Fraction

import icepool
import stormpy
from icepool import Die, d6, d8, d12, d20

Lives = tuple[int, int]


def gamebook_model() -> str:
    """10/24/11 against 11/23/0."""
    margin = 2 @ d6 + 10 - (2 @ d6 + 11)
    landed = Fraction(margin.probability(">", 0)) / margin.probability("!=", 0)
    ways = " : ".join(f"luck={luck} ? {(2 @ d6).quantity('<=', luck)}" for luck in range(2, 12))

    def blow(victim: str, damage: int, spent: int) -> str:
        return f"({victim}'=max(0,{victim}-{damage})) & (luck'=luck-{spent}) & (blow'=0)"

    return f"""mdp
        formula lucky = ({ways} : 0) / 36;
        module gamebook
          you : [0..24] init 24; foe : [0..23] init 23; luck : [0..11] init 11; blow : [-1..1] init 0;
          [] blow=0 & you>0 & foe>0 -> {landed} : (blow'=1) + {1 - landed} : (blow'=-1);
          [] blow=1 -> {blow("foe", 2, 0)};
          [] blow=-1 -> {blow("you", 2, 0)};
          [] blow=1 & luck>0 -> lucky : {blow("foe", 4, 1)} + (1-lucky) : {blow("foe", 1, 1)};
          [] blow=-1 & luck>0 -> lucky : {blow("you", 1, 1)} + (1-lucky) : {blow("you", 3, 1)};
          [] you=0 | foe=0 -> true;
        endmodule"""


GAMEBOOK = gamebook_model()


def gamebook() -> float:
    with tempfile.NamedTemporaryFile("w", suffix=".nm") as file:
        file.write(GAMEBOOK)
        file.flush()
        program = stormpy.parse_prism_program(file.name)
    goals = stormpy.parse_properties("Pmax=? [F foe=0]", program)
    model = stormpy.build_model(program, goals)
    return float(stormpy.model_checking(model, goals[0]).get_value(model.initial_states[0]))


def sword_and_d20() -> float:
    """20/16/5/d8+3/0 against 15/13/5/d12+3/0, and both always strike."""

    def damage(armour: int, weapon: Die) -> Die:
        return Die([2 @ weapon if face == 20 else weapon if face + 5 >= armour else 0 for face in d20.outcomes()])

    dealt = [damage(13, d8 + 3), damage(16, d12 + 3)]

    def go(you: int, foe: int, mover: int) -> Die | tuple[int, int, int]:
        if min(you, foe) == 0:
            return you, foe, mover
        return dealt[mover].map(lambda lost: (max(you - lost, 0), foe, 0) if mover else (you, max(foe - lost, 0), 1))

    ends = Die([(20, 15, mover) for mover in (0, 1)]).map(go, star=True, repeat="inf")
    return float(ends.marginals[1].probability(0))


def siege() -> float:
    """Thirty armies a side."""

    def losses(yours: tuple[int, ...], theirs: tuple[int, ...]) -> Lives:
        won = [mine > his for mine, his in zip(reversed(yours), reversed(theirs), strict=False)]
        return won.count(False), won.count(True)

    sizes = [(yours, theirs) for yours in (1, 2, 3) for theirs in (1, 2)]
    rounds = {size: icepool.map(losses, *(d6.pool(dice).expand() for dice in size), star=False) for size in sizes}

    def assault(you: int, foe: int) -> Die | Lives:
        if min(you, foe) == 0:
            return you, foe
        return rounds[min(you, 3), min(foe, 2)].map(lambda yours, his: (you - yours, foe - his), star=True)

    return float(Die([(30, 30)]).map(assault, star=True, repeat="inf").marginals[1].probability(0))
