import type { Audit } from "lanista";
import { hundredths, knownIn, percent, worded } from "lanista/internal";
import { type Child, h, note, noticeList, stack } from "../../shell/dom.ts";
import { bar, capitalised, fighterInWords, figures } from "../../shell/figures.ts";

export function drawAudit({ verdict: [overall, ...findings], ...audit }: Audit): Child {
  const costs = Object.entries(audit.ban_cost);
  const scale = Math.max(0.25, ...costs.map(([, cost]) => cost));
  const reasons = Object.values(audit.dead_moves ?? {}).map(({ reason }) => h("li", {}, reason));
  const words = stack(
    h("p", { class: audit.passed ? "passed" : "failed" }, overall),
    h(
      "ul",
      { class: "findings" },
      findings.map((finding) => h("li", {}, worded(finding))),
    ),
    reasons.length > 0 && [h("h3", {}, "Why they hardly matter"), h("ul", { class: "findings" }, reasons)],
    note(
      `The figures are means over mirror matches of ${audit.matches.map((fighter) => fighterInWords(fighter)).join("; and of ")}.`,
    ),
    noticeList(audit.notices),
  );
  const bars = costs.map(([name, cost]) =>
    bar(capitalised(name), cost / scale, hundredths(knownIn(audit, Math.max(0, cost)), 1)),
  );
  const numbers = stack(
    h("div", {}, note("Points lost by doing without each move:"), bars),
    figures([
      ["The best single habit scores", percent(knownIn(audit, audit.best_habit_score))],
      ["Perfect fights drawn", percent(knownIn(audit, audit.draw))],
    ]),
  );
  return [words, numbers];
}
