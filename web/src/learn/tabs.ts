import { tabs } from "../shell/router.ts";

const LESSONS = {
  "#/learn": "The safe numbers",
  "#/learn/mixing": "Why you must mix",
  "#/learn/turn": "The whole turn",
  "#/review": "Review a game",
};

export const learnTabs = (current: string) => tabs("Lessons", LESSONS, current);
