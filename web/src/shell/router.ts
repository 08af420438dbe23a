import { button, type Child, fill, h, link, row } from "./dom.ts";
import { explain } from "./explain.ts";

/** One visit to an address such as `#/teletype/play?game=numbers`. */
export interface Visit {
  path: string[];
  query: string;
  /** Aborted when the visitor leaves. */
  signal: AbortSignal;
}

export interface Page {
  title: string;
  /** The address of the section to mark in the masthead. */
  section: string;
  content: Child;
}

type Route = (visit: Visit) => Page | Promise<Page>;

/** The game that this entry of the history shows. It outlasts a reload, and other tabs have their own. */
export function pinnedGame(): string | undefined {
  const id: unknown = history.state?.game;
  return typeof id === "string" ? id : undefined;
}

export function pinGame(id: string): void {
  history.replaceState({ game: id }, "");
}

export function go(address: string, game?: string): void {
  history.pushState({ game }, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function tabs(label: string, entries: Record<string, string>, current: string): HTMLElement {
  const tab = ([href, text]: [string, string]) => h("a", { href, "aria-current": href === current && "page" }, text);
  return h("nav", { class: "tabs", "aria-label": label }, Object.entries(entries).map(tab));
}

export function failurePage(title: string, error: unknown): Page {
  const reload = button("Reload", () => location.reload());
  const content = h(
    "div",
    { class: "panel" },
    h("h1", {}, title),
    h("p", { class: "problem", role: "alert" }, explain(error)),
    h("p", {}, "Your saved games have not been touched."),
    row(link("#/", "Play", "button primary"), link("#/games", "Saved games", "button"), reload),
  );
  return { title, section: "", content };
}

export function show({ title, section, content }: Page): void {
  document.title = `${title} · Lanista`;
  for (const anchor of document.querySelectorAll(".masthead nav a")) {
    anchor.ariaCurrent = anchor.getAttribute("href") === section ? "true" : null;
  }
  const main = document.querySelector("main");
  if (main) fill(main, content);
  const tab = main?.querySelector<HTMLElement>(".tabs [aria-current]");
  tab?.parentElement?.scrollTo(tab.offsetLeft + (tab.offsetWidth - innerWidth) / 2, 0);
}

/** The punctuation of a sentence around a link, which mail and chat take for part of it. */
const TRAILING = /(?:[.,;:!?)\]}>'"*…»”’。]|%(?:20|22|27|29|3E|5D|7D|C2%BB|E2%80%(?:9D|99|A6)|E3%80%82))+$/i;

function address(): Pick<Visit, "path" | "query"> {
  // In a link written by hand a name may come last, and its full stop is its own.
  const written = /name=[^&]*$/.test(location.hash) ? location.hash : location.hash.replace(TRAILING, "");
  const [path = "", query = ""] = written.slice(1).split(/\?(.*)/s);
  return { path: path.split("/").filter(Boolean), query: query.replaceAll("&amp;", "&") };
}

export function startRouter(route: Route): void {
  let visiting: AbortController | undefined;
  const visit = async () => {
    const arriving = !visiting;
    visiting?.abort();
    visiting = new AbortController();
    const { signal } = visiting;
    const main = document.querySelector("main");
    main?.setAttribute("aria-busy", "true");
    // The old view's games are closed now, so it must not stay while the next is fetched.
    if (main) fill(main, h("p", { class: "waiting" }, "Raking the sand…"));
    let page: Page;
    try {
      page = await route({ ...address(), signal });
    } catch (error) {
      page = failurePage("This could not be opened", error);
    }
    if (signal.aborted) return;
    show(page);
    main?.removeAttribute("aria-busy");
    if (arriving) return;
    main?.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  addEventListener("popstate", visit);
  void visit();
}
