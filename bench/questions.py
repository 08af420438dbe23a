#!/usr/bin/env python3
"""Time a sweep, the spreads and a bestiary, each beside one plain solve, and print the results as Markdown."""

import random
import statistics
import tempfile
from pathlib import Path

from job import Job, build

ROUNDS = 7
MONSTERS = 300
# The hero of the built-in rules, and one of about the fifth level.
HEROES = ["20,16,5,d8+3,1", "44,17,7,2d8+4,2"]

# Fights in which nothing heals, so that one solve serves every life: the flags, the life, and the greatest of 40.
FIGHTS = [
    ("--rules siege --foe 300", "armies", 300),
    ("--rules gamebook --foe stamina=100", "stamina", 100),
    ("--rules published --foe 8/110/10", "constitution", 100),
]


def write_bestiary(path: Path, hero: str) -> None:
    """A hero, and monsters from a rat to a dragon, most of them small."""
    dice, rows = random.Random(1), ["name,hp,armour,attack,damage,potions", f"Hero,{hero}"]
    for number in range(MONSTERS):
        rank = dice.random() ** 2
        damage = f"{1 + round(4 * rank)}d{dice.choice([6, 8, 10])}+{round(7 * rank)}"
        rows.append(f"M{number},{4 + round(300 * rank)},{11 + round(9 * rank)},{2 + round(11 * rank)},{damage},0")
    path.write_text("\n".join(rows))


def medians(*jobs: Job) -> list[float]:
    rounds = [[job.seconds() for job in jobs] for _ in range(ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def main() -> None:
    build()
    print("| Fight | One solve | A sweep over 40 lives | `--detail` |\n| --- | --- | --- | --- |")
    for flags, life, most in FIGHTS:
        you = f"5/{most}/10" if life == "constitution" else f"{life}={most}"
        asked = f"{flags} --you {you}"
        vary = f"--vary you.{life}={most - 39}..{most}"
        calls = [f"odds {asked}", f"sweep {asked} {vary}", f"odds {asked} --detail"]
        one, swept, detailed = medians(*(Job(call, call) for call in calls))
        print(f"| `{asked}` | {1000 * one:.0f} ms | {swept / one:.1f} times | {detailed / one:.1f} times |")
    print(f"\n| Hero | Against {MONSTERS} `d20` monsters |\n| --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for hero in HEROES:
            write_bestiary(roster := Path(folder) / "bestiary.csv", hero)
            print(f"| `{hero}` | {Job(hero, f'balance {roster} --rules d20 --hero Hero').seconds():.1f} s |")


if __name__ == "__main__":
    main()
