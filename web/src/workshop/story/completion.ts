import { type Completion, type CompletionSource, snippetCompletion } from "@codemirror/autocomplete";
import { INK_CALLS, INK_TAGS } from "lanista/internal/ink-calls";
import { playable } from "../../shell/rule-choice.ts";
import { cellOf } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import { CALLS, isPicture, isSound, MAIN, type Project } from "../project/project.ts";

const TAGS = INK_TAGS.map(({ signature, help }) => ({ label: signature.replace(/^# |…$/g, ""), info: help }));
const OUTCOMES = ["win", "loss", "yield", "draw", "both_die", "escape", "foe_escape"];

const named = (names: readonly string[], detail?: string): Completion[] => names.map((label) => ({ label, detail }));

function callsOfKind(areTunnels: boolean): Completion[] {
  return INK_CALLS.filter(({ example }) => example.startsWith("->") === areTunnels).map(({ name, signature, help }) => {
    const detail = signature.slice(name.length);
    // The cursor goes between the brackets, where a quote brings up the names.
    const blank = detail === "()" ? "" : "#{}";
    return snippetCompletion(`${name}(${blank})${areTunnels ? " ->" : ""}`, { label: name, detail, info: help });
  });
}

function declared({ ink }: Project, pattern: RegExp): string[] {
  return Object.values(ink).flatMap((text) => Array.from(text.matchAll(pattern), ([, name = ""]) => name));
}

/** What can be named between quotes. */
function namesIn({ cast, rules }: Project): Completion[] {
  const { about } = verdictOn(rules);
  return [
    ...named(cast.map((row) => cellOf(row, "name")).filter(Boolean), "character").map((name) => ({
      ...name,
      boost: 1,
    })),
    ...named(about?.attributes ?? [], "attribute"),
    ...named(["best", ...(about ? playable(about) : [])], "way to play"),
  ];
}

/** Nothing in prose, where a list would only be in the way. */
function optionsAfter(line: string, project: Project): { options: Completion[]; isInvited?: boolean } | undefined {
  const assets = Object.keys(project.assets);
  if (/#\s*(IMAGE|BACKGROUND):\s*$/.test(line)) return { options: named(assets.filter(isPicture)), isInvited: true };
  if (/#\s*AUDIO(LOOP)?:\s*$/.test(line)) return { options: named(assets.filter(isSound)), isInvited: true };
  if (/\/\//.test(line)) return undefined;
  if (/#\s*$/.test(line)) return { options: TAGS };
  if (/^\s*INCLUDE\s+$/.test(line))
    return { options: named([CALLS, ...Object.keys(project.ink).filter((name) => name !== MAIN)]) };
  if (/->\s*$/.test(line)) {
    const knots = declared(project, /^[ \t]*=+[ \t]*(?!function\b)([\p{L}\p{N}_]+)/gmu);
    return { options: [...named([...knots, "END", "DONE"]), ...callsOfKind(true)] };
  }
  if (!/^\s*~|\{[^}:|]*$|->\s*\w+\([^)]*$/.test(line)) return undefined;
  if (/last_outcome\(\)\s*[=!]=\s*"$/.test(line)) return { options: named(OUTCOMES), isInvited: true };
  if (line.split('"').length % 2 === 0)
    return line.endsWith('"') ? { options: namesIn(project), isInvited: true } : undefined;
  const variables = declared(project, /^[ \t]*(?:VAR|CONST|LIST|~[ \t]*temp)[ \t]+([\p{L}\p{N}_]+)/gmu);
  return { options: [...named(variables, "variable"), ...callsOfKind(false)] };
}

export function inkCompletions(project: () => Project): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/[\w.\u00c0-\u1fff]*/);
    const from = word?.from ?? context.pos;
    const found = optionsAfter(context.state.sliceDoc(context.state.doc.lineAt(from).from, from), project());
    if (!found || !(word?.text || found.isInvited || context.explicit)) return null;
    // A word that is whole needs no list, which would take the Enter that was meant to end the line.
    const isWhole = found.options.some(({ label, apply }) => !apply && label === word?.text);
    return isWhole ? null : { from, options: found.options };
  };
}
