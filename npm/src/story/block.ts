/** One thing on a story's page. */
export interface Block {
  kind: "text" | "heading" | "picture" | "link";
  /** Its words, the name of its file, or its address. */
  value: string;
  classes?: string[];
}

export function isBlock(block: unknown): block is Block {
  const { kind, value, classes = [] } = Object(block);
  const areTexts = Array.isArray(classes) && [value, ...classes].every((text) => typeof text === "string");
  return areTexts && ["text", "heading", "picture", "link"].includes(kind);
}

export const linesOf = (blocks: Block[]) =>
  blocks.filter(({ kind }) => kind === "text" || kind === "heading").map(({ value }) => value);
