/** The words of a rule file, each with what it is for. The engine alone judges a file: these only help to type one. */

type Words = Readonly<Record<string, string>>;

export const STATEMENTS: Words = {
  let: "names a value: let roll = d20",
  if: "if roll > 10:",
  elif: "another test",
  else: "otherwise",
  repeat: "repeat 3: does a block so often",
  again: "where turns alternate, another go",
  say: "a line of the telling",
  end: "ends the bout",
  play: "in a habit, picks a move",
};

export const CONNECTIVES = ["and", "or", "not", "in"];

export const VALUES: Words = {
  my: "whoever is acting",
  their: "the other fighter",
  turn: "the turn's number, from 1",
  none: "no move",
};

export const FUNCTIONS: Words = {
  min: "min(a, b)",
  max: "max(a, b)",
  abs: "abs(a)",
  floor: "rounds down",
  ceil: "rounds up",
  round: "to the nearest",
  clamp: "clamp(x, least, most)",
  sorted: "let roll = sorted(3d6), and then roll[1] is the highest",
  theirs: "theirs(d6) is shown as the other side's roll",
  sum: "sum(3, d6 if d20 > 10 else 0) adds up three tries",
  chance: "chance(1/3) is 1 one time in three",
  full: "full(my.hp) is the unwounded value",
};

export const OF_A_FIGHTER: Words = { move: "this turn's move", last: "last turn's move", name: "for say" };

export const ENDINGS = ["win", "loss", "draw", "escape"];

export const TABLES: Words = {
  you: "your fighter",
  foe: "the usual foe",
  defaults: "values that a fighter may leave out",
  "fighters.": "a fighter, by name",
  headings: "other headings for the cast's columns",
  counters: "what each fighter counts in a bout",
  shared: "what the bout counts",
  tables: "lists of numbers",
  bout: "the order of a turn",
  "moves.": "a move, by name",
  "functions.": "a script or a formula to use again, by name",
  habits: "how foes choose",
  recovery: "after each win",
  "rewards.": "a choice after a win, by name",
  wording: "the words on the screen",
  "gear.": "something that is drawn and explained, by name",
  "tells.": "how a habit gives itself away, by its name",
};

const CARD: Words = {
  does: "its script",
  when: "when it is on offer",
  label: "its name on the screen",
  help: "a line about it",
};

const OWN_MOVES: Words = { moves: "a list of the only moves that he has" };

/** The keys of each table. Those under no table are at "". */
export const KEYS: Readonly<Record<string, Words>> = {
  "": {
    version: "2",
    extends: "a built-in duel to add to",
    attributes: "what a fighter is made of",
    life: "the attribute at whose 0 he falls",
    dice: "the attributes that are dice",
  },
  you: OWN_MOVES,
  foe: { names: "a list of names", habit: "how he chooses", ...OWN_MOVES },
  fighters: { label: "his name on the screen", habit: "how he chooses", ...OWN_MOVES },
  functions: { takes: "the names of its arguments", does: "its script", gives: "or else its formula" },
  moves: {
    ...CARD,
    uses: "how often in a bout",
    caption: "a few words for its button",
    needs: "`when`, in words",
    side: '"you" or "foe"',
    key: "one letter",
    pose: "how it is drawn",
  },
  rewards: CARD,
  recovery: { does: "its script" },
  bout: {
    turns: "who chooses when",
    first: "who acts first",
    clash: "a script before the moves",
    upkeep: "a script after them",
    turn_limit: "then it is a draw",
    telegraph: "the attribute of a foe who announces his moves",
    may_yield: "true or false",
    escape_worth: "from 0 to 1",
    win_worth: "a formula from 0 to 1, if some wins are better",
  },
  ladder: {
    name: "the foe's",
    fighter: "a name, or values such as hp=8,might=2",
    habit: "how he chooses",
    intro: "a line about him",
  },
  gear: { attribute: "the one that gives it", least: "from which value", help: "what it does" },
  tells: { says: "the tell, in words", when: "a test for each move that it foretells" },
  wording: {
    foe_look: 'how he is drawn, such as "large axe"',
    title: "of the fight",
    summary: "the rules in brief",
    win: "when you win",
    loss: "when you lose",
  },
};

/** The values of those keys that have only a few. */
export const CHOICES: Readonly<Record<string, readonly string[]>> = {
  turns: ["together", "in-order", "alternate"],
  side: ["you", "foe"],
  pose: ["bash", "stab", "parry", "duck", "retreat", "close"],
};

/** Whether the text under `key`, in the table headed `table`, is a script or a formula. */
export function holdsScript(table: string, key: string): boolean {
  const [kind] = `${table}.${key}`.split(".").filter(Boolean);
  const last = key.split(".").at(-1) ?? "";
  return (
    kind === "habits" ||
    (kind !== "wording" && ["does", "gives", "when", "first", "clash", "upkeep", "win_worth"].includes(last))
  );
}
