import { engineReady } from "../solver/engine.ts";

const LONG_LOOK_MS = 20_000;

/**
 * The moment from which the page may fetch and solve ahead of need without slowing the first move: the visitor's
 * second click or key, or the end of a long look. Someone who has a copy of the page need not wait.
 */
export const lull = new Promise<void>((begin) => {
  let uses = 0;
  const count = ({ isTrusted }: Event) => isTrusted && ++uses === 2 && begin();
  for (const type of ["click", "keyup"]) addEventListener(type, count, { capture: true });
  addEventListener("appinstalled", () => begin());
  // On a slow line the engine comes first. Its failure is told elsewhere.
  engineReady.then(
    () => setTimeout(begin, LONG_LOOK_MS),
    () => {},
  );
  try {
    if (navigator.serviceWorker.controller) begin();
  } catch {
    // It is not on HTTPS, or storage is blocked.
  }
});
