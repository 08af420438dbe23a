import type { Piece } from "lanista";
import { h } from "../shell/dom.ts";

/** A line of a table, a picture or a banner, which wrapping would scramble. */
const DRAWN = / {6}|(\S)\1{19}/;

/** The teletype's roll of paper. It prints with the pauses of the original, which anything typed cuts short. */
export function paper() {
  const roll = h("div", { class: "roll" });
  const element = h("div", { class: "paper", role: "log", tabindex: 0, "aria-label": "Printout" }, roll);
  const queue: Piece[] = [];
  let pause: ReturnType<typeof setTimeout> | undefined;
  let line: HTMLElement | undefined;

  const type = (text: string) => {
    for (const part of text.split(/(?<=\n)/)) {
      line ??= roll.appendChild(h("div"));
      line.append(part);
      line.classList.toggle("drawn", DRAWN.test(line.textContent));
      if (part.endsWith("\n")) line = undefined;
    }
  };
  const scroll = () => element.scrollTo(0, element.scrollHeight);
  const run = (hurry: boolean) => {
    clearTimeout(pause);
    for (let piece = queue.shift(); piece; piece = queue.shift()) {
      type(piece.text);
      if (piece.pause > 0 && !hurry) {
        pause = setTimeout(() => run(false), piece.pause * 1000);
        break;
      }
    }
    scroll();
  };
  const print = (pieces: readonly Piece[]) => {
    run(true);
    queue.push(...pieces);
    run(matchMedia("(prefers-reduced-motion: reduce)").matches);
  };
  return { element, print, scroll };
}
