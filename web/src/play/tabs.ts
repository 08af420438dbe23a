import { tabs } from "../shell/router.ts";

export const GAMES: Record<string, string> = {
  "#/run": "The Games",
  "#/gladiators": "Gladiators",
  "#/arena": "The arena",
  "#/numbers": "Battle of Numbers",
  "#/duels": "More duels",
  "#/circus": "Circus Maximus",
  "#/teletype": "On paper",
  "#/setup": "Set a game",
};

export const playTabs = (current: string) => tabs("Games", GAMES, current);
