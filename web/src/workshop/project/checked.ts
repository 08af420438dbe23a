import { type CheckedRules, checkRules, type Fault, LanistaError } from "lanista";

export interface Verdict {
  /** The text as the engine takes it. */
  rules: string;
  about?: CheckedRules;
  fault?: Fault;
}

let latest: Verdict | undefined;

/** What the engine makes of a rule file. Every part asks after each edit, and it is read once. */
export function verdictOn(text: string): Verdict {
  // The line break keeps the engine from taking a file of one word for the name of built-in rules.
  const rules = text.endsWith("\n") ? text : `${text}\n`;
  if (latest?.rules === rules) return latest;
  try {
    latest = { rules, about: checkRules(rules) };
  } catch (error) {
    if (!(error instanceof LanistaError)) throw error;
    latest = { rules, fault: error.toJSON() };
  }
  return latest;
}
