#!/usr/bin/env python3
"""Time Lanista beside its peers, in one run, and print the results as Markdown.

Needs Rust, GNU time, and `pip install -r bench/requirements.txt`. Each round times Storm and then every job, so that
a busy moment slows both sides. A figure is the median over the rounds.
"""

import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duel_peers
import large_peers
import pyspiel
import storm_bout
from job import ROOT, Job, build

ROUNDS = 15
DUEL_ROUNDS = 5
LARGE_ROUNDS = 3

# Each built-in duel, with two fighters whose lives can be scaled.
DUELS = [
    ("gamebook", "10/{}/11", 24, "11/{}/0", 23),
    ("d20", "{}/16/5/d8+3/1", 20, "{}/13/5/d12+3/0", 15),
    ("standoff", "{}", 2, "{}", 2),
    ("siege", "{}", 10, "{}", 10),
    ("beasts", "{}/3/5/1", 12, "{}/3/5/1", 12),
    ("gladiators", "5/{}/10", 10, "8/{}/10", 11),
    ("games", "{}/0/0/0/0/0/0/0", 10, "{}/0/0/0/0/0/0/0", 10),
]


def storm_seconds() -> float:
    solved = storm_bout.solve((5, 10, 10), (8, 11, 10))
    return solved["build_s"] + solved["check_s"]


def write_roster(path: Path) -> None:
    dice = random.Random(1)
    rows = (f"C{n},{dice.randint(3, 12)},{dice.randint(6, 20)},{dice.randint(5, 18)}\n" for n in range(50))
    path.write_text("name,strength,constitution,dexterity\n" + "".join(rows))


def mean_turns_of_nim() -> float:
    """OpenSpiel's rollouts do not count their turns, so the mean length is sampled apart."""
    game, dice, samples = pyspiel.load_game("nim"), random.Random(1), 20_000
    turns = 0
    for _ in range(samples):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(dice.choice(state.legal_actions()))
            turns += 1
    return turns / samples


def open_spiel_turns_a_second(mean_turns: float) -> float:
    """Rollouts of nim wholly in C++."""
    game, rollouts = pyspiel.load_game("nim"), 100_000

    def rate() -> float:
        # Python reaches the rollouts only through a search. Its first simulation is all of them, from the opening.
        search = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2.0, 1, 100, False, 1, False)
        started = time.perf_counter()
        search.mcts_search(game.new_initial_state())
        return rollouts * mean_turns / (time.perf_counter() - started)

    return statistics.median(rate() for _ in range(9))


def our_turns_a_second(*fight: str) -> float:
    command = ["cargo", "bench", "--quiet", "--package", "lanista", "--bench", "simulate", "--", *fight]
    return float(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.split()[0])


def in_terms_of_t(ratio: float) -> str:
    return f"T/{1 / ratio:.{0 if ratio < 0.2 else 1}f}" if ratio < 0.95 else f"{ratio:.1f} T"


def compare_duel(job: Job, peer: str, solve: Callable[[], float]) -> str:
    """A row of the table of duels. The peer's time leaves out the start of Python, and ours has that of our process."""
    ours = json.loads(subprocess.run(job.command(), check=True, capture_output=True).stdout)["win"]
    rounds = []
    for _ in range(DUEL_ROUNDS):
        started = time.perf_counter()
        theirs = solve()
        rounds.append((time.perf_counter() - started, statistics.median(job.seconds() for _ in range(5))))
        if abs(ours - theirs) > 1e-6:
            raise SystemExit(f"{job.name}: {peer} finds {theirs}, and Lanista {ours}")
    slow, fast = (statistics.median(column) for column in zip(*rounds, strict=True))
    times = f"{1000 * fast:.1f} ms | {peer}, {1000 * slow:.0f} ms"
    return f"| `{job.name}` | {times} | {slow / fast:.0f} | {job.megabytes():.0f} MB |"


def compare_duels() -> None:
    print("\n| Duel | Time | Peer | Times as fast | Peak memory |\n| --- | --- | --- | --- | --- |")
    for name, fighters, peer, solve in [
        ("gamebook", "--you 10/24/11 --foe 11/23/0", "Storm", duel_peers.gamebook),
        ("d20", "--you 20/16/5/d8+3/0 --foe 15/13/5/d12+3/0 --tactic strike", "Icepool", duel_peers.sword_and_d20),
        ("siege", "--you 30 --foe 30", "Icepool", duel_peers.siege),
    ]:
        print(compare_duel(Job(name, f"odds --rules {name} {fighters}"), peer, solve))


def compare_sizes() -> None:
    print("\n| Duel | Time | At ten times the life | Peak memory | At ten times |\n| --- | --- | --- | --- | --- |")
    for name, you, your_life, foe, his_life in DUELS:
        fighters = (f"--you {you.format(scale * your_life)} --foe {foe.format(scale * his_life)}" for scale in (1, 10))
        jobs = [Job(name, f"odds --rules {name} {pair}") for pair in fighters]
        times = (f"{1000 * statistics.median(job.seconds() for _ in range(3)):.1f} ms" for job in jobs)
        print(f"| `{name}` | {' | '.join(times)} | {' | '.join(f'{job.megabytes():.0f} MB' for job in jobs)} |")


def compare_large_fights() -> None:
    folder = ROOT / "crates/cli/tests/conformance/large"
    lines = (line for name in ("odds", "estimates") for line in (folder / f"{name}.jsonl").read_text().splitlines())
    cases = [(case["rules"], case["args"]) for case in map(json.loads, lines)] + [("creatures.toml", "")]
    jobs = [
        Job(f"{Path(rules).stem} {flags}".strip(), f"odds --rules {folder / rules} {flags}") for rules, flags in cases
    ]
    peers = {"troll": large_peers.troll, "cards": large_peers.cards}
    rounds = [
        [*(large_peers.seconds(model()) for model in peers.values()), *(job.seconds() for job in jobs)]
        for _ in range(LARGE_ROUNDS)
    ]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    storm, ours = dict(zip(peers, medians, strict=False)), medians[len(peers) :]
    print(f"\nS = {storm['troll']:.2f} s\n\n| Fight | Time | Against Storm | Peak memory |\n| --- | --- | --- | --- |")
    for job, seconds in zip(jobs, ours, strict=True):
        has_a_peer = job.name in storm
        ratio = f"{storm[job.name] / seconds:.0f} times as fast" if has_a_peer else f"{seconds / storm['troll']:.2f} S"
        print(f"| `{job.name}` | {seconds:.2f} s | {ratio} | {job.megabytes():.0f} MB |")


def compare_random_play() -> None:
    print("\n| Random play | Million turns a second | Of OpenSpiel's rate |\n| --- | --- | --- |")
    mean_turns = mean_turns_of_nim()
    duels = [(name, you.format(yours), foe.format(his), "random") for name, you, yours, foe, his in DUELS]
    for fight in [("published", "5/10/10", "8/11/10", "published"), *duels]:
        rates = [(our_turns_a_second(*fight), open_spiel_turns_a_second(mean_turns)) for _ in range(3)]
        ours, theirs = (statistics.median(column) for column in zip(*rates, strict=True))
        print(f"| `{fight[0]}` | {ours / 1e6:.1f} | {ours / theirs:.2f} |")


def main() -> None:
    build()
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder) / "fifty.csv"
        write_roster(roster)
        jobs = [
            Job("One bout", "odds --you 5/10/10 --foe 8/11/10"),
            Job("Perfect play", "odds --you 5/15/10 --foe 8/13/11 --opponent perfect"),
            Job("Six bouts, every roll", "odds --bouts 6"),
            Job("Fifty characters", f"balance {roster}"),
            Job("One bout, ten times the constitution", "odds --you 5/100/10 --foe 8/110/10"),
            Job("Perfect play, ten times", "odds --you 5/150/10 --foe 8/130/11 --opponent perfect --turn-limit 30"),
        ]
        rounds = [[storm_seconds(), *(job.seconds() for job in jobs)] for _ in range(ROUNDS)]
        storm, *ours = (statistics.median(column) for column in zip(*rounds, strict=True))
        print(f"T = {1000 * storm:.0f} ms\n")
        print("| Job | Time | Against Storm | Peak memory |\n| --- | --- | --- | --- |")
        for job, seconds in zip(jobs, ours, strict=True):
            ratio = in_terms_of_t(seconds / storm)
            print(f"| {job.name} | {1000 * seconds:.1f} ms | {ratio} | {job.megabytes():.0f} MB |")
    compare_large_fights()
    compare_duels()
    compare_sizes()
    compare_random_play()


if __name__ == "__main__":
    main()
