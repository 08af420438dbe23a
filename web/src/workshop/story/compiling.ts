import type { Compiled, StorySources } from "lanista/compile";
import { HEAD_BYTES } from "lanista/internal";
import { Lane } from "../../solver/lane.ts";
import { castCsv, isBlank } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import { isStyleSheet, MAIN, type Project } from "../project/project.ts";

/** The engine refuses a roster with no one in it, and a story may have no fights or state its own characters. */
function rulesAndRoster(project: Project) {
  return { rules: verdictOn(project.rules).rules, roster: project.cast.every(isBlank) ? undefined : castCsv(project) };
}

/** What the compiler is asked. Of a picture or a sound it needs only the start. */
export function sourcesOf(project: Project): StorySources {
  const assets = Object.entries(project.assets).map(
    ([name, bytes]) => [name, isStyleSheet(name) ? bytes : bytes.slice(0, HEAD_BYTES)] as const,
  );
  return { main: MAIN, files: project.ink, ...rulesAndRoster(project), assets: new Map(assets) };
}

/** What the player and `publish` are given, if the story compiled. */
export function playable(project: Project, { story, used, sourceMap }: Compiled) {
  const assets = new Map(Object.entries(project.assets).filter(([name]) => used.includes(name)));
  return story === undefined ? undefined : { ink: story, ...rulesAndRoster(project), markup: true, assets, sourceMap };
}

export type Playable = NonNullable<ReturnType<typeof playable>>;

/** Compiles in a worker of its own. */
export function compileOnce(project: Project): Promise<Compiled> {
  let lane: Lane<"compile">;
  return new Promise<Compiled>((done, reject) => {
    lane = new Lane("compile", { progress: () => {}, done, failed: (reason) => reject(new Error(reason)) });
    lane.ask(sourcesOf(project));
  }).finally(() => lane.close());
}
