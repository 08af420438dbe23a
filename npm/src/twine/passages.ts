// What can be learnt from the text of a story's passages, in either format.

/** How a passage leads back to wherever its reader came from. */
const WAY_BACK = /<<(return|back)\b|\bprevious\(\)|\$return\b|\((history|(link-)?undo):/;
const HERO = /<<fight\s+(["'])(.+?)\1|<lanista-bout\b[^>]*?\bhero=(["'])(.+?)\3/g;

export class Passages {
  readonly #texts = new Map(
    [...document.querySelectorAll("tw-passagedata")].map((data) => [data.getAttribute("name"), data.textContent ?? ""]),
  );

  mention(pattern: RegExp): boolean {
    return [...this.#texts.values()].some((text) => pattern.test(text));
  }

  /** Whether it is a passage such as an inventory, which leads back to `fight` without naming it. */
  isAside(name: string | undefined, fight: string): boolean {
    const text = this.#texts.get(name ?? null) ?? "";
    const namesIt = [`${fight}]`, `[${fight}<-`, `"${fight}"`, `'${fight}'`].some((link) => text.includes(link));
    return WAY_BACK.test(text) && !namesIt;
  }

  /** The heroes that its fights name, as often as they do. */
  heroes(): string[] {
    return [...this.#texts.values()].flatMap((text) =>
      [...text.matchAll(HERO)].map((found) => found[2] ?? found[4] ?? ""),
    );
  }
}
