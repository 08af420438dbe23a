// Finds each divert into a tunnel that lacks its last arrow, as in `-> fight("A", "B")`. The tunnel then has nowhere
// to return to, unless the divert is itself inside one.
import type { Finding } from "./faults.js";
import type { Instruction, Program } from "./program.js";

/** The knot or stitch that starts there. A choice's `c-0` and a gather's label lie under a number. */
const isFlow = ({ op, path }: Instruction) => op === "container" && /^[^.\d][^.]*(\.[^.\d][^.]*)?$/.test(path);

export function checkTunnels(program: Program): Finding[] {
  /** All that runs from `start` without entering another knot or stitch, and the diverts that would. */
  function survey(start: Instruction) {
    const [within, exits] = [new Set([start]), [] as { divert: Instruction; flow: Instruction }[]];
    for (const at of within) {
      // A choice's own words are reached, and left, through an address such as `$r2`.
      const leads = at.op === "*" || (at.op === "^->" && /\.\$r\d$/.test(at.word));
      for (const next of [...program.successorsOf(at), leads && program.targetOf(at)]) {
        if (next && at.op === "->" && isFlow(next) && next !== start) exits.push({ divert: at, flow: next });
        else if (next) within.add(next);
      }
    }
    const has = (op: string) => [...within].some((at) => at.op === op);
    // `->-> elsewhere` needs a tunnel too, so any of them counts. The games' other exits are for Inky's preview.
    const isOnlyTunnel = !has("end") && exits.every(({ flow }) => flow.path.startsWith("lanista_"));
    return { exits, isTunnel: has("->->") && isOnlyTunnel };
  }

  const surveys = new Map<Instruction, ReturnType<typeof survey>>();
  const surveyOf = (flow: Instruction) => surveys.get(flow) ?? surveys.set(flow, survey(flow)).get(flow);
  // A knot that nothing leads to yet is taken to be outside any tunnel.
  const led = new Set(program.instructions.map((at) => at.word && at.op !== "text" && program.targetOf(at)));
  const unused = [...program.root.named.values()].filter((knot) => !led.has(knot));
  const [outside, findings] = [new Set([program.root, ...unused]), [] as Finding[]];
  for (const from of outside) {
    if (from !== program.root && unused.includes(from) && surveyOf(from)?.isTunnel) continue;
    for (const { divert, flow } of surveyOf(from)?.exits ?? []) {
      if (!surveyOf(flow)?.isTunnel) outside.add(flow);
      else {
        const message = `\`${flow.path}\` is a tunnel, and this divert leaves it nowhere to return to`;
        const suggestion = `end the divert with a second arrow, as in \`-> ${flow.path}${flow.parts[0]?.op === "temp=" ? "(…)" : ""} ->\``;
        findings.push({ place: { path: divert.path }, severity: "error", message, suggestion });
      }
    }
  }
  return findings;
}
