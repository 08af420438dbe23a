/**
 * What has been done to a project, so that it can be undone. There is one history for the rules, the cast, the story
 * and its files, and it is stored with them.
 */
import {
  type Assets,
  type Change,
  type History,
  isCast,
  type Project,
  type Splice,
  type Step,
  without,
} from "./project.ts";

/** With a `label`, an edit is listed and keeps all that it replaces. If it `joins`, it is one step with the typing before. */
export interface Manner {
  label?: string;
  joins?: boolean | undefined;
}

export const NO_HISTORY: History = { done: [], undone: [], shelved: {} };

/** Typing has limits of its own, so that no amount of it pushes out what was replaced. */
const TYPING = { steps: 300, characters: 1 << 19 };
const REPLACING = { steps: 50, characters: 2 << 20 };
const MOST_SHELVED_BYTES = 32 << 20;

/** The least run of `from` that must give way to a run of `to`. */
export function spliceBetween<T extends string | readonly unknown[]>(from: T, to: T): Splice<T> {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from[start] === to[start]) start++;
  while (start + end < shorter && from[from.length - 1 - end] === to[to.length - 1 - end]) end++;
  return { at: start, removed: from.length - start - end, inserted: to.slice(start, to.length - end) as T };
}

const isSplice = (to: unknown): to is Splice<unknown> => typeof to === "object" && to !== null && "inserted" in to;

function changedText(text: string, to: string | Splice<string>): string {
  return isSplice(to) ? text.slice(0, to.at) + to.inserted + text.slice(to.at + to.removed) : to;
}

function changed(project: Project, change: Change): Project {
  const { rules, cast, ink, assets, history } = project;
  switch (change.part) {
    case "rules":
      return { ...project, rules: changedText(rules, change.to) };
    case "cast": {
      const { to } = change;
      return { ...project, cast: "inserted" in to ? cast.toSpliced(to.at, to.removed, ...to.inserted) : to };
    }
    case "ink": {
      const { name, to } = change;
      return {
        ...project,
        ink: to === null ? without(ink, name) : { ...ink, [name]: changedText(ink[name] ?? "", to) },
      };
    }
    case "assets": {
      const bytes = change.to === null ? undefined : history.shelved[change.to];
      return { ...project, assets: bytes ? { ...assets, [change.name]: bytes } : without(assets, change.name) };
    }
  }
}

/** The project as it was before `step`, in all that the step changed. Its history is left as it is. */
export const beforeStep = (project: Project, { changes }: Step) => changes.reduce(changed, project);

function namesThatDiffer<T>(one: Readonly<Record<string, T>>, other: Readonly<Record<string, T>>): string[] {
  return Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
}

/** The step that leads from `now` back to `then`, and the shelf with all that it needs. */
function stepBack(now: Project, then: Project, label: string | undefined): { step: Step; shelved: Assets } {
  const way = <T extends string | readonly unknown[]>(from: T, to: T) => (label ? to : spliceBetween(from, to));
  const changes: Change[] = [];
  let { shelved } = now.history;
  if (now.rules !== then.rules) changes.push({ part: "rules", to: way(now.rules, then.rules) });
  if (now.cast !== then.cast) changes.push({ part: "cast", to: way(now.cast, then.cast) });
  for (const name of namesThatDiffer(now.ink, then.ink)) {
    const [from, to = null] = [now.ink[name], then.ink[name]];
    changes.push({ part: "ink", name, to: from === undefined || to === null ? to : way(from, to) });
  }
  for (const name of namesThatDiffer(now.assets, then.assets)) {
    const bytes = then.assets[name];
    const key = String(Math.max(0, ...Object.keys(shelved).map(Number)) + 1);
    if (bytes) shelved = { ...shelved, [key]: bytes };
    changes.push({ part: "assets", name, to: bytes ? key : null });
  }
  return { step: { ...(label && { label }), time: Date.now(), changes }, shelved };
}

const shelfKeys = ({ changes }: Step) => changes.flatMap(({ part, to }) => (part === "assets" && to ? [to] : []));

const sizes = new WeakMap<Step, number>();

function sizeOf(step: Step): number {
  if (!sizes.has(step)) sizes.set(step, JSON.stringify(step.changes).length);
  return sizes.get(step) ?? 0;
}

/**
 * The latest steps that fit, and always the last of each sort. A splice fits only the text that the next step leads
 * back to, so no typing is kept from before a step that has gone.
 */
function bounded({ done, undone, shelved }: History): History {
  const [typing, replacing] = [{ ...TYPING }, { ...REPLACING }];
  let [bytes, isUnbroken] = [MOST_SHELVED_BYTES, true];
  const fits = (step: Step) => {
    const [room, limit] = step.label ? [replacing, REPLACING] : [typing, TYPING];
    const isLast = room.steps-- === limit.steps;
    const needed = shelfKeys(step).reduce((sum, key) => sum + (shelved[key]?.length ?? 0), 0);
    room.characters -= sizeOf(step);
    bytes -= needed;
    const hasRoom = isLast || (room.steps >= 0 && room.characters >= 0 && (needed === 0 || bytes >= 0));
    isUnbroken &&= hasRoom;
    return step.label ? hasRoom : isUnbroken;
  };
  const kept = done.toReversed().filter(fits).reverse();
  const keys = [...kept, ...undone].flatMap(shelfKeys);
  const needed = Object.entries(shelved).filter(([key]) => keys.includes(key));
  // The same shelf is not stored again.
  const isSame = needed.length === Object.keys(shelved).length;
  return { done: kept, undone, shelved: isSame ? shelved : Object.fromEntries(needed) };
}

/** `after`, with the way back to `before` in its history. */
export function recorded(before: Project, after: Project, { label, joins }: Manner): Project {
  const { done } = before.history;
  let { step, shelved } = stepBack(after, before, label);
  if (step.changes.length === 0) return after;
  const last = done.at(-1);
  const isJoined = joins && !label && last && !last.label;
  if (isJoined) ({ step, shelved } = stepBack(after, beforeStep(before, last), undefined));
  const steps = [...(isJoined ? done.slice(0, -1) : done), step].filter(({ changes }) => changes.length > 0);
  return { ...after, history: bounded({ done: steps, undone: [], shelved }) };
}

/** Undoes the last step that was done, or does again the last that was undone. */
export function travelled(project: Project, from: "done" | "undone"): Project {
  const [steps, to] = [project.history[from], from === "done" ? "undone" : "done"] as const;
  const last = steps.at(-1);
  if (!last) return project;
  const next = beforeStep(project, last);
  const { step, shelved } = stepBack(next, project, last.label);
  const moved = { [from]: steps.slice(0, -1), [to]: [...project.history[to], { ...step, time: last.time }] };
  return { ...next, history: bounded({ ...project.history, ...moved, shelved }) };
}

/** The rules as they are, and then as they were before each step that changed them. */
export function* earlierRules(project: Project): Generator<string> {
  let { rules } = project;
  yield rules;
  for (const { changes } of project.history.done.toReversed()) {
    for (const change of changes) {
      if (change.part !== "rules") continue;
      rules = changedText(rules, change.to);
      yield rules;
    }
  }
}

function isChange(value: unknown): boolean {
  const { part, name, to } = Object(value);
  const isSpliced = isSplice(to) && Number.isInteger(to.at) && Number.isInteger(to.removed);
  const content = isSpliced ? to.inserted : to;
  if (part === "cast") return isCast(content);
  if (part === "rules") return typeof content === "string";
  return ["ink", "assets"].includes(part) && typeof name === "string" && (to === null || typeof content === "string");
}

/** The steps in something stored. If they are damaged, the project still opens, with none. */
export function asSteps(value: unknown): Omit<History, "shelved"> {
  const { done, undone } = Object(value);
  const isStep = (step: Step) => Array.isArray(step?.changes) && step.changes.every(isChange);
  const areSound = [done, undone].every((steps) => Array.isArray(steps) && steps.every(isStep));
  return areSound ? { done, undone } : { done: [], undone: [] };
}
