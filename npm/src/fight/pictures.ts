import { h } from "../dom.js";
import type { Side } from "../types.js";

/** The address of one picture, or one for each pose. `guard` stands in for a pose that has none. */
export type Picture = string | Record<string, string>;

/** An author's own pictures, under `you`, `foe` or a fighter's name, which comes first. They are shown as they are. */
export type Pictures = Record<string, Picture>;

export function pictureOf(pictures: Pictures, side: Side, name: string): Record<string, string> | undefined {
  const named = Object.keys(pictures).find((key) => key.toLowerCase() === name.toLowerCase());
  const picture = pictures[named ?? side];
  return typeof picture === "string" ? { guard: picture } : (picture ?? undefined);
}

/** Every pose is on the page from the start, so that none has to be fetched in mid-blow. */
export function portrait(poses: Record<string, string>): HTMLElement {
  const images = Object.entries(poses).map(([pose, src]) => h("img", { src, alt: "", "data-for": pose }));
  return h("div", { class: "fighter portrait" }, images);
}

export function posePortrait(element: Element, pose: string): void {
  const images = [...element.querySelectorAll("img")];
  const having = (wanted: string) => images.find((image) => image.dataset.for === wanted);
  const shown = having(pose) ?? having("guard") ?? images[0];
  for (const image of images) image.hidden = image !== shown;
  element.classList.toggle("unposed", !having(pose));
}
