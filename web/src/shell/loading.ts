import { LEADS } from "../play/leads.ts";
import { GAMES, playTabs } from "../play/tabs.ts";
import { engineMeter } from "../solver/engine.ts";
import { h, heading } from "./dom.ts";
import type { Page, Visit } from "./router.ts";

const sign = () =>
  h("div", { class: "panel loading" }, h("p", { role: "status" }, "Loading the games’ engine…"), engineMeter);

/** As much of a view as can be drawn before the engine has arrived. Its links work already. */
export function loadingPage({ path: [name = "run"] }: Visit): Page {
  const address = `#/${name}`;
  const section = [...document.querySelectorAll(".masthead nav a")].find((a) => a.getAttribute("href") === address);
  const title = section?.textContent ?? GAMES[address] ?? "Lanista";
  if (section) return { title, section: address, content: [heading(title, ""), sign()] };
  const top = heading(title, LEADS.get(name));
  return { title, section: "#/", content: [playTabs(address), top, h("div", { class: "with-side" }, sign())] };
}
