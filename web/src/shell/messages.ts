import { worded } from "lanista/internal";
import { button, type Child, h } from "./dom.ts";
import { explain } from "./explain.ts";

const shown = new Map<string, HTMLElement>();

/** A message that stays until it is dismissed or withdrawn. A later one on the same topic replaces it. */
export function tell(topic: string, text: string, action?: Child): void {
  withdraw(topic);
  const dismiss = button("Dismiss", () => withdraw(topic));
  const message = h("div", { class: "message row" }, h("p", {}, worded(text)), action, dismiss);
  shown.set(topic, message);
  document.getElementById("messages")?.append(message);
}

export function withdraw(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export const isShown = (topic: string) => shown.has(topic);

/** A button whose work fails, as when its part of the page cannot be fetched, must not seem to do nothing. */
export function reportStrayFailures(): void {
  addEventListener("unhandledrejection", ({ reason }) => tell("failure", explain(reason)));
}

/** A place for an error beside its cause. It takes no room while it is empty. */
export const problemLine = () => h("p", { class: "problem", role: "alert" });
