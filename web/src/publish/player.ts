import "lanista/story";
import type { StoryElement } from "lanista/story";
import { h } from "../shell/dom.ts";
import { Lane } from "../solver/lane.ts";

/** The package's story player, with its hints found in a worker. */
export function storyPlayer(signal: AbortSignal): StoryElement {
  const player = h("lanista-story", { "page-keys": true });
  let lane: Lane<"hint"> | undefined;
  signal.addEventListener("abort", () => lane?.close());
  player.hinter = (game, step) =>
    new Promise((done, reject) => {
      lane?.close();
      lane = new Lane("hint", { progress: () => {}, done, failed: (reason) => reject(new Error(reason)) });
      lane.ask({ record: game.save(), step });
    });
  return player;
}
