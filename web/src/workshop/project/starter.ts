import { builtInRules } from "lanista";
import { MAIN, type Project } from "./project.ts";
import story from "./starter.ink?raw";
import smallDuel from "./starter.toml?raw";

export const STARTER_RULES = smallDuel;

/** Its cells are empty, so it takes the fighters of whatever rules it is given. */
const CAST: Project["cast"] = [{ name: "Wren" }, { name: "Bandit", target: "90%" }, { name: "Warlord", target: "60%" }];

export function builtInFile(name: string): string {
  const found = builtInRules().find((rules) => rules.name === name);
  if (!found) throw new Error(`there are no built-in rules called “${name}”`);
  return found.file;
}

/** A project that plays at once, under these rules. */
export function starter(rules = STARTER_RULES): Project {
  return { rules, cast: CAST, ink: { [MAIN]: story }, assets: {} };
}
