// Lanista's calls for ink stories. Put this file beside your story, and write INCLUDE lanista.ink in it.
//
// In Inky nothing is fought: you pick each outcome, everyone is 5/10/10, and the odds are even.

// ---- Games. Call these as tunnels: -> fight("Marcus", "Ox") ->

// The player fights as the hero. The foe follows his habit. Both keep their wounds, and lose what they spend.
=== fight(_hero, _foe) ===
~ lanista_change("fight", _hero, _foe, "")
{lanista_hosted():
    -> lanista_play ->
    ->->
}
(Preview: {_hero} fights {_foe}.)
+ [win] -> lanista_pick("win")
+ [loss] -> lanista_pick("loss")
+ [yield] -> lanista_pick("yield")
+ [draw] -> lanista_pick("draw")
+ [both_die] -> lanista_pick("both_die")
+ [escape] -> lanista_pick("escape")
+ [foe_escape] -> lanista_pick("foe_escape")

// Whoever leaves 1 wins. The foe needs only a name, and never misses a win.
// A goal or a play limit of 0 is rolled. The first to play is "you" or "foe".
=== battle_of_numbers(_foe, _goal, _limit, _first) ===
~ lanista_change("battle_of_numbers", _goal, _limit, _first)
~ lanista_change("numbers_foe", _foe, "", "")
{lanista_hosted():
    -> lanista_play ->
    ->->
}
(Preview: a Battle of Numbers against {_foe}.)
+ [win] -> lanista_pick("win")
+ [loss] -> lanista_pick("loss")

// A whole fight at once, unseen. Each follows his habit; a hero with none plays his best. Returns the outcome.
=== function settle_fight(_hero, _foe) ===
~ lanista_change("settle_fight", _hero, _foe, "")
~ return last_outcome()

// Whether the player may ask the coach, in the games from here on: true or false.
=== function allow_hints(_allowed) ===
{_allowed:
    ~ lanista_change("allow_hints", "true", "", "")
- else:
    ~ lanista_change("allow_hints", "false", "", "")
}

// ---- The last game

// "win", "loss", "yield", "draw", "both_die", "escape" or "foe_escape", for the hero. Before any game it is "none".
=== function last_outcome() ===
~ return lanista_query("last_outcome", "", "", "")

=== function last_turns() ===
~ return lanista_query("last_turns", "", "", "")

// How often he chose a move, such as "bash"; the "hits" that he landed; the "damage" that he did; or, in Gladiators,
// his "dodges" that succeeded.
=== function last_count(_who, _what) ===
~ return lanista_query("last_count", _who, _what, "")

// ---- The cast

// add_character("Ox", "8/12/6", "bash"). The habit may be "". He replaces anyone of that name.
=== function add_character(_who, _fighter, _habit) ===
~ lanista_change("add_character", _who, _fighter, _habit)

=== function set_habit(_who, _habit) ===
~ lanista_change("set_habit", _who, _habit, "")

// Any attribute of the rules, as it stands: attribute_of("Ox", "potions"). One that is dice gives text, such as "d8+3".
=== function attribute_of(_who, _attribute) ===
~ return lanista_query("attribute_of", _who, _attribute, "")

// The same, unwounded and unspent.
=== function full_attribute_of(_who, _attribute) ===
~ return lanista_query("full_attribute_of", _who, _attribute, "")

// Gives an attribute a new full value, which may be dice: set_attribute("Ox", "damage", "2d6").
=== function set_attribute(_who, _attribute, _value) ===
~ lanista_change("set_attribute", _who, _attribute, _value)

// Adds points, or with a minus sign takes them away. Only the attribute that is his life stops at its full value.
=== function change_attribute(_who, _attribute, _points) ===
~ lanista_change("change_attribute", _who, _attribute, _points)

=== function strength_of(_who) ===
~ return lanista_query("strength_of", _who, "", "")

// What his wounds have left of it: 0 if he has fallen.
=== function constitution_of(_who) ===
~ return lanista_query("constitution_of", _who, "", "")

=== function dexterity_of(_who) ===
~ return lanista_query("dexterity_of", _who, "", "")

=== function wounds_of(_who) ===
~ return lanista_query("wounds_of", _who, "", "")

// Takes away wounds, from the fallen too.
=== function heal(_who, _points) ===
~ lanista_change("heal", _who, _points, "")

=== function wound(_who, _points) ===
~ lanista_change("wound", _who, _points, "")

// Raises an attribute and its full value, as far as the rules' cap if they have one.
=== function train(_who, _attribute, _points) ===
~ lanista_change("train", _who, _attribute, _points)

// Gives him the rest that the rules give after a win.
=== function apply_recovery(_who) ===
~ lanista_change("apply_recovery", _who, "", "")

// Gives him one of the rules' rewards, by name.
=== function give_reward(_who, _reward) ===
~ lanista_change("give_reward", _who, _reward, "")

// ---- Odds and dice

// The hero's chance of winning, from 0 to 100, if he plays "best", "random", a habit, or one move every turn.
=== function odds_of(_hero, _foe, _tactic) ===
~ return lanista_query("odds_of", _hero, _foe, _tactic)

// The move with which best play most often opens.
=== function best_opening(_hero, _foe) ===
~ return lanista_query("best_opening", _hero, _foe, "")

// From 1 to the number of faces. Unlike RANDOM, it is the same for one seed in a terminal and in a browser.
=== function roll_die(_faces) ===
{not lanista_hosted():
    ~ return RANDOM(1, _faces)
}
~ return lanista_roll("roll_die", _faces)

// The points that version 1 rules give after a win, to spend on heal and train.
=== function roll_recovery() ===
~ return lanista_roll("roll_recovery", "")

// ---- The workings. A story has no need to call these.

// Wounds, training and the dice are kept here, so that ink rewinds them when it has looked ahead.
VAR lanista_state = ""

EXTERNAL lanista_ask(_state, _call, _a, _b, _c)
EXTERNAL lanista_do(_state, _call, _a, _b, _c)
EXTERNAL lanista_result()

=== function lanista_hosted() ===
~ return lanista_query("hosted", "", "", "")

=== function lanista_query(_call, _a, _b, _c) ===
~ return lanista_ask(lanista_state, _call, "{_a}", "{_b}", "{_c}")

=== function lanista_change(_call, _a, _b, _c) ===
~ lanista_state = lanista_do(lanista_state, _call, "{_a}", "{_b}", "{_c}")

=== function lanista_roll(_call, _faces) ===
~ temp _rolled = lanista_query(_call, _faces, "", "")
~ lanista_change(_call, "", "", "")
~ return _rolled

// The host stops at the tag and plays the game. ink may not look ahead into lanista_result.
=== lanista_play ===
>>> LANISTA # lanista: {lanista_state}
~ lanista_state = lanista_result()
->->

// ---- The preview, in which lanista_state is just the last outcome.

=== lanista_pick(_outcome) ===
~ lanista_state = _outcome
->->

=== function lanista_ask(_state, _call, _a, _b, _c) ===
{_call:
- "last_outcome":
    {_state == "":
        ~ return "none"
    }
    ~ return _state
- "attribute_of": ~ return 10
- "full_attribute_of": ~ return 10
- "strength_of": ~ return 5
- "constitution_of": ~ return 10
- "dexterity_of": ~ return 10
- "odds_of": ~ return 50
- "best_opening": ~ return "close"
- "last_turns": ~ return 8
- "last_count": ~ return 2
- "roll_recovery": ~ return RANDOM(2, 8)
}
~ return 0

=== function lanista_do(_state, _call, _a, _b, _c) ===
{_call == "settle_fight":
    ~ return "{~win|loss}"
}
~ return _state

=== function lanista_result() ===
~ return lanista_state
