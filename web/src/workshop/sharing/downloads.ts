import { leftOutNotice } from "lanista/internal/contents";
import { download } from "../../shell/files.ts";
import { tell, withdraw } from "../../shell/messages.ts";
import { nameOf, type Project, titleOf } from "../project/project.ts";
import { compileOnce, playable } from "../story/compiling.ts";
import { withFileTags, withIfid, zipOf } from "./sources.ts";

export function fileName(name: string, ending: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-") ?? "story"}.${ending}`;
}

/** Faults never stop this: it is also how work is rescued. */
export async function downloadSources(unfinished: Project): Promise<void> {
  const project = withFileTags(unfinished);
  const compiled = await compileOnce(project).catch(() => undefined);
  download(fileName(nameOf(project), "zip"), zipOf(project, compiled?.story), "application/zip");
  if (compiled?.story) withdraw("download");
  else tell("download", "The sources are whole, but the story did not compile, so story.ink.json is not among them.");
}

/** Gives `false`, and no file, if the story has a fault. */
export async function downloadGame(project: Project): Promise<boolean> {
  // It carries a second copy of the engine, so it is fetched only now.
  const [{ publish }, compiled] = await Promise.all([import("lanista/publish"), compileOnce(withIfid(project))]);
  const book = playable(project, compiled);
  if (!book) return false;
  download(fileName(titleOf(project), "html"), await publish(book), "text/html");
  const leftOut = Object.keys(project.assets).filter((name) => !book.assets.has(name));
  if (leftOut.length > 0) tell("download", leftOutNotice(leftOut));
  else withdraw("download");
  return true;
}
