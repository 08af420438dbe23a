// An editor has a story's hard questions solved in a worker, so that the page only looks up their answers.
import { LanistaError } from "../error.js";
import type { Fault } from "../types.js";

type Call = (values: unknown[]) => unknown;
type Reply = { answer: unknown } | { fault: Fault };

/** The reply to each call that needs the solver. It holds for one set of rules, one roster and one seed. */
export type Foresight = Map<string, Reply>;

const NEED_THE_SOLVER = ["odds_of", "best_opening", "settle_fight"];

function replyTo(call: Call, values: unknown[]): Reply {
  try {
    return { answer: call(values) };
  } catch (error) {
    if (error instanceof LanistaError) return { fault: error.toJSON() };
    throw error;
  }
}

/** An external of `lanista.ink` that solves nothing twice. The story's whole state is among its arguments. */
export function remembering(call: Call, foresight: Foresight): Call {
  return (values) => {
    if (!NEED_THE_SOLVER.includes(String(values[1]))) return call(values);
    const key = JSON.stringify(values.map(String));
    const reply = foresight.get(key) ?? replyTo(call, values);
    foresight.set(key, reply);
    if ("fault" in reply) throw new LanistaError(reply.fault);
    return reply.answer;
  };
}
