import type { Child } from "../shell/dom.ts";
import type { Page, Visit } from "../shell/router.ts";
import { mixingLesson } from "./mixing.ts";
import { safeLesson } from "./safe-lesson.ts";
import { learnTabs } from "./tabs.ts";
import { turnLesson } from "./whole-turn.ts";

const page = (title: string, address: string, lesson: Child): Page => ({
  title,
  section: "#/learn",
  content: [learnTabs(address), lesson],
});

export async function learnPage(visit: Visit): Promise<Page> {
  const [name, ...path] = visit.path;
  if (name === "mixing") return page("Why you must mix", "#/learn/mixing", mixingLesson());
  if (name === "turn") return page("The whole turn", "#/learn/turn", await turnLesson({ ...visit, path }));
  return page("The safe numbers", "#/learn", safeLesson());
}
