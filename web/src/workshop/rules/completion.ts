import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { builtInRules } from "lanista";
import { walk } from "./language.ts";
import * as words from "./vocabulary.ts";

const WORD = /[\w\u00c0-\u1fff]*/;

/** The names that a file declares or inherits. They are read from its text, which is often faulty in mid-edit. */
function declared(own: string) {
  const parent = /^\s*extends\s*=\s*["'](\w+)/m.exec(own)?.[1];
  const text = `${own}\n${(parent && builtInRules().find(({ name }) => name === parent)?.file) ?? ""}`;
  const paths = new Set<string>();
  walk(text, (style, word, { table, quotes }) => {
    if (style === "heading") paths.add(table);
    else if (style === "propertyName" && !quotes && !["start", "least", "most"].includes(word)) {
      paths.add(table ? `${table}.${word}` : word);
    }
  });
  const under = (table: string) => [
    ...new Set([...paths].flatMap((path) => (path.startsWith(`${table}.`) && path.split(".")[1]) || [])),
  ];
  const attributes = /^\s*attributes\s*=\s*\[([^\]]*)/m.exec(text)?.[1]?.match(/[\p{L}\p{N}_]+/gu) ?? [];
  return { attributes: [...attributes], under };
}

const named = (names: readonly string[], detail?: string): Completion[] => names.map((label) => ({ label, detail }));
const explained = (all: Readonly<Record<string, string>> = {}): Completion[] =>
  Object.entries(all).map(([label, detail]) => ({ label, detail }));

function inScript(before: string, { attributes, under }: ReturnType<typeof declared>): Completion[] {
  if (/\b(my|their)\.$/.test(before)) {
    return [
      ...named(attributes, "attribute"),
      ...named(under("counters"), "counter"),
      ...explained(words.OF_A_FIGHTER),
    ];
  }
  if (/\blet\s+$/.test(before)) return [];
  if (/\bend\s+$/.test(before)) return named(words.ENDINGS);
  const moves = named(under("moves"), "move");
  if (/\bplay\s+([^\n]*,\s*)?$/.test(before)) return moves;
  const script = before.slice(before.lastIndexOf("'''"));
  const table = before.slice(before.lastIndexOf("\n["));
  const taken = /\btakes\s*=\s*\[([^\]]*)/.exec(table)?.[1]?.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const lets = new Set(Array.from(script.matchAll(/\blet\s+([\p{L}\p{N}_]+)/gu), ([, name = ""]) => name));
  return [
    ...named([...lets], "let"),
    ...named(taken, "argument"),
    ...named(under("functions"), "function"),
    ...named(under("shared"), "shared counter"),
    ...named(under("tables"), "table"),
    ...moves,
    ...explained({ ...words.VALUES, ...words.FUNCTIONS, ...words.STATEMENTS }),
    ...named(words.CONNECTIVES),
  ];
}

function optionsAfter(before: string, file: string): Completion[] {
  const [{ table, key, quotes, style }, names] = [walk(before), declared(file)];
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (style === "comment") return [];
  if (quotes && words.holdsScript(table, key)) {
    const isSaying = /\bsay\s+"[^"]*$/.test(line) && !/\{[^}]*$/.test(line);
    return isSaying ? [] : inScript(before, names);
  }
  if (quotes) {
    if (key === "life" || key === "dice") return named(names.attributes);
    if (key === "habit") return named([...names.under("habits"), ...names.under("moves"), "random", "perfect"]);
    if (key.split(".").at(-1) === "moves") return named(names.under("moves"));
    if (["you", "foe", "fighter", "ladder", "one_of"].includes(key)) return named(names.under("fighters"));
    if (key === "extends") return named(builtInRules().map(({ name }) => name));
    return Object.hasOwn(words.CHOICES, key) ? named(words.CHOICES[key] ?? []) : [];
  }
  if (/^\s*\[$/.test(line)) return explained(words.TABLES);
  if (line.trim()) return [];
  const [kind = ""] = table.split(".");
  const keys = [
    ...explained(words.KEYS[kind]),
    ...(["you", "foe", "fighters", "defaults", "headings"].includes(kind) ? named(names.attributes) : []),
  ];
  return keys.map((option) => ({ ...option, apply: `${option.label} = ` }));
}

export const ruleCompletions: CompletionSource = (context) => {
  const word = context.matchBefore(WORD);
  const from = word?.from ?? context.pos;
  const before = context.state.sliceDoc(0, from);
  const isInvited = context.explicit || /(\b(my|their)\.|\n\[)$/.test(before);
  if (!(word?.text || isInvited) || /^\d|^d\d/.test(word?.text ?? "")) return null;
  const options = optionsAfter(before, context.state.doc.toString());
  // A word that is whole needs no list, which would take the Enter that was meant to end the line.
  return options.some(({ label }) => label === word?.text) ? null : { from, options };
};
