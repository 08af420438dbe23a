/** The decision of a run that cost most. Each bout is graded as soon as it is behind, so the ending has only the last to wait for. */
import type { Costliest, RunSummary } from "lanista";
import { Solver } from "lanista/internal";
import type { Sitting } from "../games/sitting.ts";
import type { jobs } from "../solver/jobs.ts";

/** It outlasts a reload. Where storage is blocked or full, a bout is only graded again. */
const remembered = {
  get(key: string): Costliest | null | undefined {
    try {
      return JSON.parse(sessionStorage.getItem(key) ?? "");
    } catch {
      return undefined;
    }
  },
  set(key: string, worst: Costliest | null): void {
    try {
      sessionStorage.setItem(key, JSON.stringify(worst));
    } catch {
      // See above.
    }
  },
};

/** The function that this gives grades the bouts of a run that are behind, and resolves to the costliest decision in them. */
export function grader(sitting: Sitting, signal: AbortSignal): (run: RunSummary) => Promise<Costliest | undefined> {
  const [solver, asked] = [new Solver<typeof jobs>(), new Map<number, Promise<Costliest | null>>()];
  signal.addEventListener("abort", () => solver.close());

  async function grade(bout: number): Promise<Costliest | null> {
    const key = `lanista:costliest:${sitting.id}:${bout}`;
    const known = remembered.get(key);
    if (known !== undefined) return known;
    const worst = await solver.ask("costliest", { record: sitting.game.save(), bout });
    remembered.set(key, worst);
    return worst;
  }

  return async ({ bouts, is_over }) => {
    for (let bout = 1; bout <= bouts.length - (is_over ? 0 : 1); bout++)
      if (!asked.has(bout)) asked.set(bout, grade(bout));
    const found = (await Promise.all(asked.values())).filter((worst) => worst !== null);
    return found.sort((one, other) => other.cost - one.cost)[0];
  };
}
