// Gathers what a story needs from its folder.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { StorySources } from "../compile/index.js";
import { messageOf } from "../error.js";
import { checkKind, ruleText, textOf } from "../file-kinds.js";
import { builtInRules, checkRules, decode, LanistaError, type TextFile } from "../index.js";
import { folded, kindOf } from "../story/assets.js";
import { parseTag } from "../story/tags.js";
import { isWorkbook, sheets } from "../workbook.js";
import { filesUnder, read, readHead } from "./folder.js";

export interface Choices {
  rules?: string;
  roster?: string;
  sheet?: string;
}

const INCLUDE_LINE = /^[ \t]*INCLUDE[ \t]+(.*?)[ \t]*(?:\/\/.*)?$/gm;

/** Refuses a file of the wrong kind by saying what it is, before a parser can describe it in its own words. */
function refuseIfWrong(path: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw new Error(`${path} cannot be used: ${messageOf(error)}`);
  }
}

export class Project {
  readonly folder: string;
  /** Every file that has been read. */
  readonly inputs: string[] = [];
  readonly notices: string[] = [];
  readonly #paths: string[];
  readonly #main: string;
  readonly #ink = new Map<string, TextFile>();
  /** Where the rules and the roster came from. */
  readonly #origins = new Map<string, string>();

  constructor(story: string) {
    [this.folder, this.#main] = [dirname(story), basename(story)];
    this.#paths = filesUnder(this.folder);
    const bytes = read(story);
    refuseIfWrong(story, () => textOf(bytes, story, "an ink story"));
    this.#readInk(this.#main);
  }

  /** For compiling, which needs only the starts of the pictures and sounds. */
  async sources(choices: Choices): Promise<StorySources & { assets: Map<string, Uint8Array> }> {
    const rules = this.#setting("rules", "rules.toml", choices.rules);
    const roster = await this.#asCsv(this.#setting("roster", "cast.csv", choices.roster), rules, choices);
    const named = this.#paths.filter(kindOf);
    const style = this.#find(this.#tagged("style"));
    const assets = new Map(
      named.map((path) => [path, path === style ? this.read(path) : readHead(join(this.folder, path))]),
    );
    return { main: this.#main, files: this.#ink, rules, roster, assets };
  }

  read(path: string): Uint8Array {
    return this.#readFrom(join(this.folder, path));
  }

  /** The path that the author knows for the `file` of a fault. */
  pathOf(file: string): string {
    return this.#origins.get(file) ?? join(this.folder, file);
  }

  #readFrom(path: string): Uint8Array {
    this.inputs.push(path);
    return read(path);
  }

  #find(name: string | undefined): string | undefined {
    return (
      this.#paths.find((path) => path === name) ?? this.#paths.find((path) => name && folded(path) === folded(name))
    );
  }

  #readInk(path: string): void {
    if (this.#ink.has(path)) return;
    const bytes = this.read(path);
    this.#ink.set(path, bytes);
    for (const [, name = ""] of decode(bytes).matchAll(INCLUDE_LINE)) {
      const other = relative(this.folder, join(this.folder, name.replaceAll("\\", "/"))).replaceAll("\\", "/");
      // As in Inky, ink may be included from outside the folder.
      const found = this.#find(other) ?? (/\.ink$/i.test(other) && existsSync(join(this.folder, other)) && other);
      if (found) this.#readInk(found);
      else this.#offerNeighbours();
    }
  }

  /** So that a misspelt `INCLUDE` gets a suggestion. */
  #offerNeighbours(): void {
    for (const path of this.#paths.filter((path) => /^[^/]*\.ink$/i.test(path) && !this.#ink.has(path))) {
      this.#readInk(path);
    }
  }

  #tagged(key: string): string | undefined {
    const lines = decode(this.#ink.get(this.#main) ?? "").match(/^[ \t]*#.*/gm) ?? [];
    const tags = lines.flatMap((line) => line.replace(/\/\/.*/, "").split("#")).map(parseTag);
    return tags.find(({ name }) => name === key)?.value;
  }

  /** What a flag gives; or else the file that the story names; or else the one with the `usual` name. */
  #setting(key: "rules" | "roster", usual: string, flag: string | undefined): TextFile | undefined {
    const isBuiltIn = (name: string) => key === "rules" && builtInRules().some((rules) => rules.name === name);
    if (flag && isBuiltIn(flag) && !existsSync(flag)) return flag;
    const tagged = this.#tagged(key);
    const found = this.#find(tagged) ?? this.#find(usual);
    const path = flag ?? (found && join(this.folder, found));
    if (!path) return key === "rules" && tagged && isBuiltIn(tagged) ? tagged : undefined;
    if (!flag && tagged && !this.#find(tagged)) this.notices.push(`${path} takes the place of \`${tagged}\`.`);
    for (const name of [usual, tagged ?? usual]) this.#origins.set(name, path);
    const bytes = this.#readFrom(path);
    refuseIfWrong(path, () => (key === "rules" ? ruleText(bytes, path) : checkKind(bytes, path, "a roster")));
    return bytes;
  }

  async #asCsv(roster: TextFile | undefined, rules: TextFile | undefined, { sheet }: Choices) {
    if (!roster || typeof roster === "string" || !isWorkbook(roster)) return roster;
    let about: ReturnType<typeof checkRules>;
    try {
      about = checkRules(rules ? decode(rules) : "published");
    } catch (error) {
      // The compiler tells of a fault in the rules, and then reads no roster.
      if (error instanceof LanistaError) return "";
      throw error;
    }
    const found = await sheets(roster, { ...about, name: sheet ?? this.#tagged("sheet") });
    const names = found.map(({ name }) => name).join(", ");
    if (found.length > 1)
      throw new Error(`${found.length} sheets could be the roster: ${names}; pick one with --sheet`);
    this.notices.push(...(found[0]?.notices ?? []));
    return found[0]?.csv;
  }
}
