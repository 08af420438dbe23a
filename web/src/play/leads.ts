/** A line about each of the page's own games. */
export const LEADS = new Map([
  ["gladiators", "Simon Goodwin’s duel, as published. You both choose unseen: how many bouts can you survive?"],
  ["arena", "The same six manoeuvres, and every one matters. Meet one foe after another, and train between bouts."],
  ["numbers", "Edward D. Huthnance’s game of 1970. The machine knows a secret: can you find it?"],
  ["1970", "The machine of 1970, with its own dice: it deals the same games each time it is switched on."],
  ["sparring", "One bout, under the arena’s rules, against a foe whose play is unexploitable."],
]);

export function leadOf(origin: string): string {
  if (origin.startsWith("duel/")) return "A duel from a rule file. Press RULES at any time to see how it goes.";
  return LEADS.get(origin) ?? (origin ? "A game with settings of its own." : "Taken up where it left off.");
}
