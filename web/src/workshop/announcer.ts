import { h } from "../shell/dom.ts";

/** A screen reader hears what stands when the typing pauses, not what every half-written word brings. */
const PAUSE_MS = 900;

export function announcer() {
  const element = h("p", { class: "unseen", role: "status" });
  let pause: ReturnType<typeof setTimeout> | undefined;
  function say(text: string): void {
    clearTimeout(pause);
    pause = setTimeout(() => {
      if (element.textContent !== text) element.textContent = text;
    }, PAUSE_MS);
  }
  return { element, say };
}
