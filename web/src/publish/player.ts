import "lanista/story";
import type { StoryElement } from "lanista/story";
import { h } from "../shell/dom.ts";
import { workerHinter } from "../solver/hinter.ts";

/** The package's story player, with its hints found in a worker. */
export function storyPlayer(signal: AbortSignal): StoryElement {
  return Object.assign(h("lanista-story", { "page-keys": true }), { hinter: workerHinter(signal) });
}
