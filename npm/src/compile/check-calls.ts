// Finds, in every branch, the calls that would stop a story or could never be true.
import type { CheckedRules } from "../index.js";
import { ARGUMENTS, type Kind } from "./calls.js";
import type { Faults, Refusal } from "./faults.js";
import { isSlip, type Judge } from "./judge.js";
import type { Sources } from "./sources.js";
import { type Literal, type Tree, UNKNOWN } from "./tree.js";

export interface Checking {
  tree: Tree;
  sources: Sources;
  judge: Judge;
  faults: Faults;
}

const OUTCOMES = ["win", "loss", "yield", "draw", "both_die", "escape", "foe_escape", "none"];
/** The calls that need something of the rules, whatever they are given. */
const NEEDS = new Map<string, [kind: string, word: string]>([
  ["strength_of", ["attribute", "strength"]],
  ["dexterity_of", ["attribute", "dexterity"]],
  ["roll_recovery", ["recovery", ""]],
]);

const isKnown = ({ text }: Literal) => !text.includes(UNKNOWN);

/** Tells the judge of all whom the story states. Returns whether those are all that it can. */
function introduceCast({ tree, judge }: Checking, { attributes }: CheckedRules): boolean {
  const stating = tree.calls().filter(({ name }) => name === "add_character");
  const names = stating.flatMap(({ given: [who] }) => (who ? tree.valuesOf(who) : []));
  const anyone = attributes.map(() => 1).join("/");
  for (const name of new Set(names.filter(isKnown).map(({ text }) => text))) judge.introduce(name, anyone);
  return names.every(isKnown);
}

export function checkCalls(checking: Checking, rules: CheckedRules): void {
  const { tree, sources, judge, faults } = checking;
  const isCastKnown = introduceCast(checking, rules);

  function report({ text, node, isIndirect }: Literal, refusal: Refusal | undefined, isSure = true): void {
    // A variable often starts as "" or 0, and is set before it is used.
    if (!refusal || (isIndirect && ["", "0"].includes(text)) || !(isSure || isSlip(refusal))) return;
    const isError = isSure && (!isIndirect || isSlip(refusal));
    faults.add(sources.spotOf(node, text), isError ? "error" : "warning", refusal);
  }

  function check(kind: Kind, value: Literal): void {
    if (kind === "side") report(value, judge.among(value.text.trim().toLowerCase(), ["you", "foe"]));
    else if (kind !== "any") report(value, judge.check(kind, value.text), kind !== "character" || isCastKnown);
  }

  // A story that does not include the calls may have a knot of its own called `fight`.
  for (const { name, given, node } of tree.calls()) {
    if (!node.targetContent || sources.isAuthors(node.targetContent)) continue;
    for (const [place, kind] of ARGUMENTS.get(name)?.entries() ?? []) {
      for (const value of given[place] ? tree.valuesOf(given[place]).filter(isKnown) : []) check(kind, value);
    }
    const need = NEEDS.get(name);
    if (need) report({ text: name, node, isIndirect: false }, judge.check(...need));
  }
  for (const [name, answers] of [
    ["last_outcome", OUTCOMES],
    ["settle_fight", OUTCOMES],
    ["best_opening", [...rules.moves, "none"]],
  ] as const) {
    for (const value of tree.comparedWith(name)) {
      const refusal = judge.among(value.text, [...answers]);
      report(value, refusal && { ...refusal, message: `\`${name}\` never gives \`${value.text}\`` });
    }
  }
}
