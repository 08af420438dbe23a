// What an author can write, for an editor to show and for the checks to hold him to.

/** A call of lanista.ink, or a tag. */
export interface InkHelp {
  name: string;
  /** Such as `heal(who, points)`. */
  signature: string;
  help: string;
  /** A line of ink. It names the characters Hero and Wolf. */
  example: string;
}

/** What an argument must be, in the words of the engine's `check`. */
export type Kind =
  | "character"
  | "name"
  | "fighter"
  | "habit"
  | "tactic"
  | "attribute"
  | "number"
  | "count"
  | "reward"
  | "whole"
  | "side"
  | "any";

type Row = [signature: string, kinds: Kind[], help: string, example: string];

const PAIR: Kind[] = ["character", "character"];
const ONE: Kind[] = ["character"];

// biome-ignore format: a table
const CALLS: Row[] = [
  ["fight(hero, foe)", PAIR, "The reader fights as the hero. Both keep their wounds.", '-> fight("Hero", "Wolf") ->'],
  ["last_outcome()", [], "How the last game went: win, loss, yield, draw, both_die, escape or foe_escape.", '{last_outcome() == "win": You won. | You did not.}'],
  ["last_turns()", [], "The turns that the last game took.", "It took {last_turns()} turns."],
  ["last_count(who, what)", ["character", "count"], "How often he made a move in the last fight, or his hits, or the damage that he did.", 'You landed {last_count("Hero", "hits")} blows.'],
  ["settle_fight(hero, foe)", PAIR, "A whole fight at once, unseen. It gives the outcome.", '~ settle_fight("Hero", "Wolf")'],
  ["battle_of_numbers(foe, goal, limit, first)", ["name", "whole", "whole", "side"], "A game of wits: whoever leaves 1 wins.", '-> battle_of_numbers("Wolf", 20, 3, "you") ->'],
  ["wounds_of(who)", ONE, "How much of his life he has lost.", '{wounds_of("Hero") > 0: You are bleeding.}'],
  ["heal(who, points)", ["character", "whole"], "Takes away wounds, from the fallen too.", '~ heal("Hero", 4)'],
  ["wound(who, points)", ["character", "whole"], "Adds wounds.", '~ wound("Hero", 2)'],
  ["apply_recovery(who)", ONE, "Gives him the rest that the rules give after a win.", '~ apply_recovery("Hero")'],
  ["give_reward(who, reward)", ["character", "reward"], "Gives him one of the rules' rewards.", '~ give_reward("Hero", "feed")'],
  ["attribute_of(who, attribute)", ["character", "attribute"], "Any attribute of the rules, as it stands.", 'You have {attribute_of("Hero", "potions")} potions.'],
  ["full_attribute_of(who, attribute)", ["character", "attribute"], "The same, unwounded and unspent.", 'At best you have {full_attribute_of("Hero", "hp")}.'],
  ["change_attribute(who, attribute, points)", ["character", "number", "any"], "Adds points, or with a minus sign takes them away.", '~ change_attribute("Hero", "potions", 1)'],
  ["set_attribute(who, attribute, value)", ["character", "attribute", "any"], "Gives an attribute a new full value, which may be dice.", '~ set_attribute("Hero", "damage", "2d6")'],
  ["train(who, attribute, points)", ["character", "number", "whole"], "Raises an attribute and its full value, for good.", '~ train("Hero", "hp", 2)'],
  ["add_character(who, fighter, habit)", ["name", "fighter", "habit"], "States a character: a fighter of the rules or his values by name, and any habit.", '~ add_character("Wolf", "strength=8,constitution=12,dexterity=6", "")'],
  ["set_habit(who, habit)", ["character", "habit"], "How he chooses his moves: a habit of the rules, a move, random or perfect.", '~ set_habit("Wolf", "random")'],
  ["odds_of(hero, foe, tactic)", [...PAIR, "tactic"], "The hero's chance of winning, from 0 to 100, with today's wounds.", 'You have {odds_of("Hero", "Wolf", "best")} chances in 100.'],
  ["best_opening(hero, foe)", PAIR, "The move with which best play most often opens.", 'Start with {best_opening("Hero", "Wolf")}.'],
  ["allow_hints(allowed)", ["any"], "Whether the reader may ask the coach from here on.", "~ allow_hints(false)"],
  ["roll_die(faces)", ["whole"], "From 1 to the number of faces.", "You throw a {roll_die(6)}."],
  ["roll_recovery()", [], "The points that version 1 rules give after a win.", '~ heal("Hero", roll_recovery())'],
  ["strength_of(who)", ONE, "Short for his attribute of that name.", '{strength_of("Hero")}'],
  ["constitution_of(who)", ONE, "What is left of his constitution or, under rules with none, of his life.", '{constitution_of("Hero")}'],
  ["dexterity_of(who)", ONE, "Short for his attribute of that name.", '{dexterity_of("Hero")}'],
];

const TAGS: [example: string, help: string][] = [
  ["# IMAGE: wolf.png", "Shows a picture."],
  ["# BACKGROUND: wood.jpg", "Puts a picture behind the story. With no name, it takes it away."],
  ["# AUDIO: howl.mp3", "Plays a sound once."],
  ["# AUDIOLOOP: wind.mp3", "Plays a sound over and over. With no name, it stops it."],
  ["# CLEAR", "Takes away all the text so far."],
  ["# RESTART", "Starts the story again."],
  ["# UNCLICKABLE", "Inside a choice's brackets: it is shown, but cannot be chosen."],
  ["# CLASS: danger", "Gives a line or a choice a class, for a style sheet."],
  ["# LINK: https:\\/\\/example.org", "Takes the reader to a web page."],
  ["# LINKOPEN: https:\\/\\/example.org", "Opens a web page in a new tab."],
  ["# heading", "Makes a line a heading."],
  ["# title: The Bridge", "At the top: the story's name."],
  ["# author: Your name", "At the top: the byline."],
  ["# theme: dark", "At the top: dark or white. Left out, it is the reader's own."],
  ["# language: fr", "At the top: the language, for screen readers."],
  ["# style: look.css", "At the top: a style sheet of your own."],
  ["# PORTRAIT: Wolf = wolf.png", "At the top: a character's picture in fights."],
];

const nameIn = (text: string) => /\w+/.exec(text)?.[0] ?? "";

/** Every call of lanista.ink, the most needed first. */
export const INK_CALLS: readonly InkHelp[] = CALLS.map(([signature, , help, example]) => ({
  name: nameIn(signature),
  signature,
  help,
  example,
}));

/** Every tag that a story with markup heeds. */
export const INK_TAGS: readonly InkHelp[] = TAGS.map(([example, help]) => ({
  name: nameIn(example),
  signature: example.replace(/:.*/, ": …"),
  help,
  example,
}));

export const ARGUMENTS = new Map(CALLS.map(([signature, kinds]) => [nameIn(signature), kinds]));
