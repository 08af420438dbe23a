"""Answers, against figures from elsewhere and against the command line."""

import json
import pickle
from dataclasses import asdict

import pytest
from pytest import approx

import lanista

pytestmark = pytest.mark.filterwarnings("ignore::lanista.LanistaWarning")

CAST = "name,hp,armour,attack,damage,potions,target\nHero,12,15,4,d8+2,1,\nRat,4,11,2,d4,0,90%\nOrc,15,13,5,d12,0,60%\n"

# The same question in Python, and on the command line.
QUESTIONS = {
    "odds --rules d20 --foe hp=9 --slips 15% --detail": lambda: lanista.odds(
        "d20", foe={"hp": 9}, slips=0.15, detail=True
    ),
    "odds --rules d20 --you hp=9 --bouts 2 --detail": lambda: lanista.career("d20", you="hp=9", bouts=2, detail=True),
    "sweep --rules d20 --vary you.hp=10..14 --target 70%": lambda: lanista.sweep(
        "d20", vary={"you.hp": range(10, 15)}, target=0.7
    ),
    "sweep --rules siege --you 5 --foe 4": lambda: lanista.sweep("siege", you=5, foe=4),
    "sweep --rules standoff --audit --vary you.lives=1,2": lambda: lanista.sweep(
        "standoff", audit=True, vary={"you.lives": [1, 2]}
    ),
    "balance cast.csv --rules d20 --hero Hero --detail": lambda: lanista.balance(
        CAST, rules="d20", heroes="Hero", detail=True
    ),
    "tune cast.csv --rules d20 --hero Hero --change hp": lambda: lanista.tune(
        CAST, rules="d20", hero="Hero", change="hp"
    ),
    "tune --rules siege --hero 9 --target 70%": lambda: lanista.tune(rules="siege", hero=9, target=0.7),
    "tune --rules d20 --target 70% --change you.hp": lambda: lanista.tune(rules="d20", target=0.7, change=["you.hp"]),
    "tune --hero 6/8/12 --foe 3/5/8 --bouts 2 --target 80%": lambda: lanista.tune(
        you="6/8/12", foe="3/5/8", bouts=2, target=0.8
    ),
    "audit --rules standoff --match 2": lambda: lanista.audit("standoff", matches=2),
    "grade echo --rules standoff": lambda: lanista.grade("echo", rules="standoff"),
    "dice 4d6kh3": lambda: lanista.dice("4d6kh3"),
}


def as_printed(fields):
    """As `--json` has it, where a field with no value is left out."""
    if isinstance(fields, dict):
        return {name: as_printed(value) for name, value in fields.items() if value is not None}
    return [as_printed(each) for each in fields] if isinstance(fields, list | tuple) else fields


@pytest.mark.parametrize("words", QUESTIONS)
def test_an_answer_has_every_field_and_word_of_the_command_line(words, command_line, tmp_path):
    (tmp_path / "cast.csv").write_text(CAST)
    answer = QUESTIONS[words]()
    assert as_printed(asdict(answer)) == as_printed(command_line(f"{words} --json"))
    assert f"{answer}\n" == command_line(words)
    assert "<table>" in answer._repr_html_()
    assert not answer.to_pandas().empty
    copy = pickle.loads(pickle.dumps(answer))
    assert (copy, repr(copy)) == (answer, repr(answer))


def test_the_odds_are_those_of_a_separate_solver(root):
    lines = (root / "crates/cli/tests/conformance/duel-odds.jsonl").read_text().splitlines()
    cases = [case for case in map(json.loads, lines) if "--rules siege" in case["args"]]
    assert cases
    for case in cases:
        words = case["args"].split()
        flags = {flag.removeprefix("--"): value for flag, value in zip(words[::2], words[1::2], strict=True)}
        assert getattr(lanista.odds(**flags), case["field"]) == approx(case["value"], abs=1e-8)


def test_the_boss_is_estimated_near_the_figure_of_a_separate_program(root):
    with pytest.warns(lanista.LanistaWarning, match="estimate"):
        odds = lanista.odds(root / "crates/cli/tests/conformance/large/boss.toml", tactic="casual")
    assert odds.method == "estimate"
    assert odds.margin <= 0.005
    assert odds.win == approx(0.6895, abs=2 * odds.margin + 0.0005)
    assert "about 6" in repr(odds)


def test_a_tuned_roster_says_what_play_its_odds_are_for_and_reads_back():
    tuned = lanista.tune(CAST, rules="d20", hero="Hero", change="hp", slips=0.15)
    assert "% (best and 15% slips)" in tuned.csv
    table = lanista.balance(tuned.csv, rules="d20", hero="Hero", slips=0.15)
    assert table.best[0] == approx([monster.after.win for monster in tuned.monsters])


def test_a_sweep_has_a_row_of_numbers_for_each_point(coins):
    frame = lanista.sweep(coins, vary={"p": [0.1 * tenths for tenths in range(1, 5)]}).to_pandas()
    assert list(frame["p"]) == [0.1, 0.2, 0.3, 0.4]
    assert list(frame["win"]) == approx([1 / (2 - p) for p in frame["p"]])


def test_a_career_has_a_row_for_each_bout(coins):
    frame = lanista.career(coins, bouts=3, detail=True).to_pandas()
    assert list(frame["win"]) == approx([2 / 3, 4 / 9, 8 / 27])


def test_dice_keep_their_whole_values():
    frame = lanista.dice("2d6").to_pandas()
    assert frame["value"].dtype.kind == "i"
    assert list(frame["chance"]) == approx([(6 - abs(total - 7)) / 36 for total in range(2, 13)])


def test_a_policy_is_the_table_of_the_command_line(command_line):
    policy = lanista.policy("standoff", opponent="perfect")
    assert policy.csv == command_line("policy --rules standoff --opponent perfect")
    assert len(policy.to_pandas()) == policy.positions
    assert f"{policy.positions} positions" in policy._repr_html_()


def test_a_pairing_with_no_answer_has_no_chance_in_a_data_frame():
    rules = "version = 2\nattributes = ['hp', 'guard']\nlife = 'hp'\nmoves.hit.does = 'their.hp -= d4 / their.guard'"
    frame = lanista.balance("name,hp,guard\nA,3,1\nB,3,1\nC,3,0\n", rules=rules, heroes="A").to_pandas()
    assert list(frame["win"].isna()) == list(frame["fault"].notna()) == [False, True]


def test_a_name_stays_text_in_a_notebook():
    html = lanista.balance("name,armies\n<b onclick=x>,3\n<script>,2\n", rules="siege")._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script" not in html
    assert "<b " not in html
