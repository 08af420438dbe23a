// Whether two compiled stories are editions of one. A title cannot tell: many are called "The Duel".

/** How much of a story's wording an edit must leave. */
const LEAST_KEPT = 0.6;
/** The knots of lanista.ink that have text, which every story shares. */
const INCLUDED = /^(fight|battle_of_numbers|lanista_.*)$/;

/** An author's own name for a story, in a tag such as `# ifid: 7F3A`. */
export function ifidOf(source: string): string | undefined {
  return /"#",\s*"\^\s*ifid:([^"]*)"/i.exec(source)?.[1]?.trim().toLowerCase() || undefined;
}

/** Gathers each pair of neighbouring words in the prose. Tags and the labels of choices are too often alike. */
function gather(code: unknown, pairs: Set<string>): Set<string> {
  let depth = 0;
  for (const [name, item] of Object.entries(code ?? {})) {
    if (item === "str" || item === "#") depth++;
    else if (item === "/str" || item === "/#") depth--;
    else if (depth > 0 || INCLUDED.test(name)) continue;
    else if (typeof item === "object") gather(item, pairs);
    else if (typeof item === "string" && item.startsWith("^")) {
      const words = item.match(/[\p{L}\p{N}]+/gu) ?? [];
      if (words.length === 1) pairs.add(words.join());
      for (let second = 1; second < words.length; second++) pairs.add(`${words[second - 1]} ${words[second]}`);
    }
  }
  return pairs;
}

/** Where both have an `ifid`, that decides. Otherwise most of the earlier one's wording must be in the later. */
export function isSameStory(earlier: string, later: string): boolean {
  if (earlier.trim() === later.trim()) return true;
  const [one, other] = [ifidOf(earlier), ifidOf(later)];
  if (one && other) return one === other;
  const wording = (source: string) => gather(JSON.parse(source).root, new Set());
  const [before, after] = [wording(earlier), wording(later)];
  return [...before].filter((pair) => after.has(pair)).length > LEAST_KEPT * before.size;
}
