"""Rules, fighters and rosters in each of their forms, and what is refused."""

import io
import itertools
import pickle
import tomllib
from fractions import Fraction

import numpy
import pandas
import pytest
from pytest import approx

import lanista

SHEET = "Name,HP,AC,To Hit,Damage,Potions\nHéros,12,15,4,d8+2,1\nRat,4,11,2,d4,\n"


def test_rules_are_a_path_text_or_a_dict(coins, tmp_path):
    plain, from_notepad = tmp_path / "coins.toml", tmp_path / "saved.txt"
    plain.write_text(coins)
    from_notepad.write_text(coins, encoding="utf-16", newline="\r\n")
    for rules in [coins, plain, str(plain), from_notepad, tomllib.loads(coins)]:
        assert lanista.odds(rules=rules).win == approx(2 / 3)


def test_a_dict_of_rules_keeps_the_order_of_its_moves(coins):
    rules = {
        **tomllib.loads(coins),
        "moves": {name: {"does": "their.life -= chance(p)"} for name in ["zap", "bash", "maul"]},
    }
    assert [move.name for move in lanista.Game(rules).view.moves] == ["zap", "bash", "maul"]


@pytest.mark.parametrize("p", [0.25, "1/4", Fraction(1, 4), numpy.float64(0.25)])
def test_a_named_number_can_be_set(coins, p):
    assert lanista.odds(coins, set={"p": p}).win == approx(4 / 7)


def test_a_fighter_is_text_a_dict_or_a_row_of_a_data_frame():
    row = pandas.DataFrame({"hp": [9.0], "armour": [12.0], "potions": [None]}).iloc[0]
    expected = lanista.odds("d20", foe="hp=9,armour=12")
    assert expected != lanista.odds("d20")
    for foe in [{"hp": 9, "armour": 12}, {"hp": numpy.int64(9), "armour": 12.0, "potions": float("nan")}, row]:
        assert lanista.odds("d20", foe=foe) == expected


def test_a_sweep_takes_an_array_or_the_command_lines_range(coins):
    for values in [numpy.linspace(0.1, 0.4, 4), "0.1..0.4", pandas.Series([0.1, 0.2, 0.3, 0.4])]:
        assert lanista.sweep(coins, vary={"p": values}).varied == {"p": [0.1, 0.2, 0.3, 0.4]}


@pytest.mark.filterwarnings("ignore::lanista.LanistaWarning")
def test_a_roster_is_a_file_or_a_data_frame(tmp_path):
    (tmp_path / "cast.csv").write_text(SHEET.replace(",", ";"), encoding="cp1252", newline="\r\n")
    frame = pandas.read_csv(io.StringIO(SHEET))
    by_name = frame.set_index("Name")
    rosters = [tmp_path / "cast.csv", str(tmp_path / "cast.csv"), frame, by_name, by_name.rename_axis(None)]
    for roster in [SHEET, *rosters, frame.convert_dtypes(), frame.set_index("Name", drop=False)]:
        table = lanista.balance(roster, rules="d20", heroes=["Héros"])
        assert (table.rows, table.columns) == (["Héros"], ["Rat"])
        assert table.characters[1].fighter == {"hp": 4, "armour": 11, "attack": 2, "damage": "d4", "potions": 0}


@pytest.mark.filterwarnings("ignore::lanista.LanistaWarning")
def test_a_workbook_with_two_casts_needs_a_sheet(root):
    workbook = root / "crates/cli/tests/fixtures/workbooks/two-casts.xlsx"
    with pytest.raises(lanista.LanistaError, match="2 sheets .* sheet=") as refusal:
        lanista.balance(workbook, rules="arena")
    sheet = str(refusal.value).split('"')[1]
    assert lanista.balance(workbook, rules="arena", sheet=sheet).rows


def test_a_column_may_have_another_heading():
    table = lanista.balance("name,troops\nRome,10\nVeii,4\n", rules="siege", columns={"armies": "troops"})
    assert [character.fighter for character in table.characters] == [{"armies": 10}, {"armies": 4}]


def test_a_fault_has_its_line(coins):
    with pytest.raises(lanista.LanistaError, match="^line 8, column 31: .*did you mean `life`") as refusal:
        lanista.odds(coins.replace("their.life", "their.lfie"))
    for fault in [refusal.value, pickle.loads(pickle.dumps(refusal.value))]:
        assert (fault.kind, fault.line, fault.column, fault.suggestion) == ("rules", 8, 31, "did you mean `life`?")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lanista.odds("d21"), "did you mean `d20`"),
        (lambda: lanista.odds("d20", slips="15%"), "`slips`.*such as 0.15"),
        (lambda: lanista.odds("d20", slips=15), "from 0 to 1"),
        (lambda: lanista.odds("d20", slips=float("inf")), "cannot be read"),
        (lambda: lanista.odds("d20", you={"hp": 1.5}), "whole number"),
        (lambda: lanista.career("d20", bouts=-1), "`bouts`"),
        (lambda: lanista.sweep("d20", vary={"you.hp": itertools.count(1)}), "the limit"),
        (lambda: lanista.balance("name,armies\nRome,many\nVeii,4\n", rules="siege"), "row 2"),
        (lambda: lanista.tune(SHEET, rules="d20", target=0.5), "for a hero"),
        (lambda: lanista.dice("d6 +"), "formula|number|end"),
        (lambda: lanista.Game.load("{}"), "record"),
        (lambda: lanista.Game("d20", seed=-1), "`seed`"),
    ],
)
def test_bad_input_raises_the_one_exception(call, cause):
    with pytest.raises(lanista.LanistaError, match=cause):
        call()


def test_a_keyword_that_does_not_apply_is_refused():
    with pytest.raises(TypeError, match="'tactic'"):
        lanista.policy("standoff", tactic="random")


def test_a_notice_is_one_warning_from_the_callers_line():
    with pytest.warns(lanista.LanistaWarning) as warned:
        table = lanista.balance("name,armies,colour\nRome,5,red\nVeii,4,blue\n", rules="siege")
    about_the_column = [each for each in warned if "colour" in str(each.message)]
    assert [each.filename for each in about_the_column] == [__file__]
    assert str(about_the_column[0].message) in table.notices
