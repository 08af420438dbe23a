/** Text that the workshop writes into a rule file for its author. Each is sound under the rules that it is made for. */
import type { CheckedRules } from "lanista";

export function sampleMove({ life, moves }: CheckedRules): string {
  let name = "gamble";
  for (let number = 2; moves.includes(name); number++) name = `gamble${number}`;
  return `
[moves.${name}]
help = "Half the time it hurts them. Otherwise it hurts you."
does = '''
if chance(1/2):
    their.${life} -= d6
else:
    say "{my.name}: it goes wrong."
    my.${life} -= 1
'''
`;
}

/** Tables for those of `[you]` and `[foe]` that the file lacks, or nothing. */
export function sampleFighters(about: CheckedRules, file: string): string {
  const value = (name: string) => (about.dice.includes(name) ? '"d6"' : name === about.life ? "10" : "2");
  const key = (name: string) => (/^\w+$/.test(name) ? name : `"${name}"`);
  const lines = about.attributes.map((name) => `${key(name)} = ${value(name)}\n`).join("");
  const isWritten = (side: string) => new RegExp(`^\\s*(\\[${side}\\]|${side}\\s*[.=])`, "m").test(file);
  const lacking = (["you", "foe"] as const).filter((side) => !about[side] && !isWritten(side));
  return lacking.map((side) => `\n[${side}]\n${lines}`).join("");
}
