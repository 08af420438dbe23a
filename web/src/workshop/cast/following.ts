/** A column follows its attribute through a change of name in the rules. */
import type { CheckedRules } from "lanista";
import { cutOff, matchedCast, withColumnRenamed } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import { earlierRules } from "../project/history.ts";
import type { Project } from "../project/project.ts";

/** A name is changed in many places, and the rules have a fault until the last. This many edits may lie between. */
const MOST_EDITS = 100;

function lastSoundRules(project: Project): { text: string; about: CheckedRules } | undefined {
  let count = 0;
  for (const text of earlierRules(project)) {
    const { about } = verdictOn(text);
    if (about) return { text, about };
    if (++count === MOST_EDITS) break;
  }
  return undefined;
}

/** An attribute has been renamed if a new one stands in its place, and the rules' own fighters have the same of it. */
function renamings(before: CheckedRules, after: CheckedRules): [from: string, to: string][] {
  if (before.attributes.length !== after.attributes.length) return [];
  return before.attributes.flatMap((from, index) => {
    const to = after.attributes[index] ?? from;
    const isNew = !after.attributes.includes(from) && !before.attributes.includes(to);
    const isAlike = (["you", "foe"] as const).every((side) => before[side]?.[from] === after[side]?.[to]);
    return isNew && isAlike ? [[from, to] as [string, string]] : [];
  });
}

/** The cast that goes with new `rules`, and the columns that have been renamed in it. */
export function castFollowing(project: Project, rules: string) {
  const unchanged = { cast: project.cast, renamed: [] };
  const { about } = verdictOn(rules);
  const { columns, vacant } = cutOff({ rules, cast: project.cast });
  const before = about && columns.length > 0 && vacant.length > 0 && lastSoundRules(project);
  if (!before) return unchanged;
  const renamed = renamings(before.about, about).filter(([, to]) => vacant.includes(to));
  if (renamed.length === 0) return unchanged;
  const matched = matchedCast({ rules: before.text, cast: project.cast });
  return { cast: renamed.reduce((cast, [from, to]) => withColumnRenamed(cast, from, to), matched), renamed };
}
