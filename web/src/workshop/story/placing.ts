/** Where a line that the workshop writes into a story must go, for a reader to come to it. */

const HEADER = /^\s*=/;
/** Tags, comments and declarations, which come before a story's first words. */
const PREAMBLE = /^\s*($|#|\/\/|(INCLUDE|VAR|CONST|LIST|EXTERNAL|TODO)\b)/;

/** Whether the story may go elsewhere from this line and not come back, as it does from a tunnel. */
function leaves(line: string): boolean {
  const code = line.replace(/\/\/.*|#.*/, "").trim();
  return code.includes("->") && (!code.endsWith("->") || code.endsWith("->->"));
}

/** How many lines come before the new one: those down to the `cursor`'s line, if there is one, but for any that leave. */
export function linesBefore(story: string, cursor: number | undefined): number {
  const lines = story.split("\n");
  const opening = [...lines, "."].findIndex((line) => !PREAMBLE.test(line));
  if (cursor === undefined) {
    // Below the first words, a tag is not taken for one of the whole story.
    const first = lines[opening] ?? "";
    return /^\s*[\p{L}\p{N}"“<]/u.test(first) && !leaves(first) ? opening + 1 : opening;
  }
  let count = cursor;
  for (let above = cursor - 1; above >= 0; above--) {
    const line = lines[above] ?? "";
    if (!HEADER.test(line) && leaves(line)) count = above;
    else if (line.trim()) break;
  }
  return count;
}
