import { builtInRules } from "lanista";
import { NO_HISTORY } from "./history.ts";
import { MAIN, type Project, type Writing } from "./project.ts";
import story from "./starter.ink?raw";
import smallDuel from "./starter.toml?raw";
import { newIfid } from "./tags.ts";

export const STARTER_RULES = smallDuel;

/** Its cells are empty, so it takes the fighters of whatever rules it is given. */
const CAST: Project["cast"] = [{ name: "Wren" }, { name: "Bandit", target: "90%" }, { name: "Warlord", target: "60%" }];

export function builtInFile(name: string): string {
  const found = builtInRules().find((rules) => rules.name === name);
  if (!found) throw new Error(`there are no built-in rules called “${name}”`);
  return found.file;
}

export function newProject(writing: Writing): Project {
  return { ...writing, assets: {}, ifid: newIfid(), history: NO_HISTORY };
}

/** A project that plays at once, under these rules. */
export function starter(rules = STARTER_RULES): Project {
  return newProject({ rules, cast: CAST, ink: { [MAIN]: story } });
}
