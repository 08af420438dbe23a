"""Games, against what the releases stored."""

import copy
import json

import pytest

from lanista import Game, LanistaError


def test_a_seed_means_the_game_that_it_does_in_the_engine(root):
    cases = [json.loads(line) for line in (root / "crates/cli/tests/fixtures/v3/engine.jsonl").read_text().splitlines()]
    started, played = cases[0], cases[1]
    setup = started["request"]["setup"]
    game = Game(setup["rules"], foe=setup["foe"]["fighter"], seed=int(started["request"]["seed"]))
    events = game.turn(played["request"]["command"]["you"])
    assert [event.text for event in events] == [event["text"] for event in played["reply"]["events"]]
    assert game.view.foe.fighter == played["reply"]["view"]["foe"]["fighter"]


def test_every_stored_record_opens(root):
    records = list((root / "crates/cli/tests/fixtures/records").glob("*.json"))
    assert len(records) > 10
    for record in records:
        game = Game.load(record)
        assert game.events
        assert Game.load(game.save()).view == game.view


def test_the_coach_plays_a_bout_that_the_command_line_reviews(command_line, tmp_path):
    game = Game("d20", seed=7, single=True, names={"foe": "GRUM"})
    while game.view.phase == "playing":
        game.turn(game.hint().best)
    review = game.review()
    assert "GRUM" in review.bouts[0].title
    assert review.bouts[0].decision == pytest.approx(0, abs=1e-9)
    (tmp_path / "game.json").write_text(game.save())
    assert command_line("review game.json --json")["hints"] == review.hints == len(review.bouts[0].turns)
    assert game.branch(review.bouts[0].turns[0].at).view.phase == "playing"


def test_a_fight_plays_itself(coins):
    wins = sum(Game.fight(coins, seed=seed).view.outcome == "win" for seed in range(300))
    assert abs(wins - 200) < 4 * (300 * 2 / 9) ** 0.5


def test_the_winning_rule_wins_a_battle_of_numbers():
    game = Game.numbers(goal=20, limit=3, single=True)
    while game.view.phase == "playing":
        game.take((int(game.view.goal) - 1) % 4)
    assert game.view.winner == "you"


def test_an_illegal_move_changes_nothing_and_a_copy_goes_its_own_way():
    game = Game("d20", seed=1)
    before = game.save()
    with pytest.raises(LanistaError, match="strike"):
        game.turn("strik")
    other = copy.deepcopy(game)
    other.turn("strike")
    assert game.save() == before != other.save()
