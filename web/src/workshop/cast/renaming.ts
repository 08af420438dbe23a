import { cellOf } from "../project/cast.ts";
import type { Writing } from "../project/project.ts";

/**
 * The ink with a character's new name wherever the old one stands between quotes, as it does in a call. It is nothing if
 * there is no such place, or if the change would confuse two characters.
 */
export function inkAfterRenaming({ ink, cast }: Writing, from: string, to: string): Writing["ink"] | undefined {
  const [old, next, texts] = [`"${from}"`, `"${to}"`, Object.values(ink)];
  const bearers = (name: string) => cast.filter((row) => cellOf(row, "name").trim() === name).length;
  const isSafe = from && /^[^"{}|\\#]+$/.test(to) && bearers(from) === 0 && bearers(to) === 1;
  if (!isSafe || !texts.some((text) => text.includes(old)) || texts.some((text) => text.includes(next)))
    return undefined;
  return Object.fromEntries(Object.entries(ink).map(([name, text]) => [name, text.split(old).join(next)]));
}
