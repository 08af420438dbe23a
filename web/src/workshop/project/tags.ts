/** The tags at the top of a story that say where its rules and cast are, and which story it is. */

export type Kind = "rules" | "roster" | "sheet" | "ifid";

export interface Tag {
  value: string;
  /** From 1. */
  line: number;
}

const pattern = (kind: Kind) => new RegExp(`^[ \\t]*#[ \\t]*${kind}[ \\t]*:([^#\\n]*)(\\n)?`, "im");

export function tagIn(story: string, kind: Kind): Tag | undefined {
  const found = pattern(kind).exec(story);
  const value = found?.[1]?.replace(/\/\/.*/, "").trim();
  return found && value ? { value, line: story.slice(0, found.index).split("\n").length } : undefined;
}

export const withoutTags = (story: string, ...kinds: Kind[]) =>
  kinds.reduce((text, kind) => text.replace(pattern(kind), ""), story);

export const withTag = (story: string, kind: Kind, value: string) => `# ${kind}: ${value}\n${withoutTags(story, kind)}`;

/** A random UUID, as the Treaty of Babel asks. `crypto.randomUUID` is missing from a page that is not on HTTPS. */
export function newIfid(): string {
  const random = () => (crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16;
  const digit = (mark: string) => (mark === "x" ? random() : 8 + (random() % 4)).toString(16).toUpperCase();
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, digit);
}
