import { cellOf } from "../project/cast.ts";
import type { Writing } from "../project/project.ts";

const PORTRAIT = /(#[ \t]*portrait[ \t]*:[ \t]*)([^#\n]*?)(?=[ \t]*=[^=#\n]*(?:#|$))/gim;

/**
 * The ink with a character's new name in his portrait's tag, and wherever the old one stands between quotes, as it does
 * in a call. It is nothing if there is no such place, or if the change would confuse two characters.
 */
export function inkAfterRenaming({ ink, cast }: Writing, from: string, to: string): Writing["ink"] | undefined {
  const bearers = (name: string) => cast.filter((row) => cellOf(row, "name").trim() === name).length;
  const isSafe = from && /^[^"{}|\\#]+$/.test(to) && bearers(from) === 0 && bearers(to) === 1;
  if (!isSafe || Object.values(ink).some((text) => text.includes(`"${to}"`))) return undefined;
  // The engine takes a name in any case, but other words between quotes may be prose.
  const renamed = (text: string) =>
    text
      .split(`"${from}"`)
      .join(`"${to}"`)
      .replace(PORTRAIT, (tag, start: string, who: string) =>
        who.toLowerCase() === from.toLowerCase() ? start + to : tag,
      );
  const files = Object.entries(ink).map(([name, text]) => [name, renamed(text)] as const);
  return files.some(([name, text]) => text !== ink[name]) ? Object.fromEntries(files) : undefined;
}
