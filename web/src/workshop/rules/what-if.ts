/** The odds, or the audit, as one or two numbers vary. */
import type { CheckedRules, Question, Side } from "lanista";
import { field, offer, select } from "../../shell/controls.ts";
import { h, noticeList, row, stack } from "../../shell/dom.ts";
import type { Output } from "../../solver/jobs.ts";
import { drawCharts, pageButton } from "../answers/charts.ts";
import { live } from "../live.ts";

const OWNERS = { you: "Your", foe: "The foe’s" };
/** About how many values are suggested: for a curve, for each side of a heat map, and for an audit, which is slow. */
const POINTS = { curve: 40, map: 10, audit: 6 };
/** Where nothing says what a value is now. */
const USUAL = 10;

interface Variable {
  name: string;
  label: string;
  value: number;
  least: number;
}

function variablesOf(about: CheckedRules, question: Question): Variable[] {
  const numbers = about.attributes.filter((name) => !about.dice.includes(name));
  const lifeFirst = [about.life, ...numbers.filter((name) => name !== about.life)];
  const ofSide = (side: Side) =>
    lifeFirst.map((name) => {
      const given: unknown = Object(question[side])[name] ?? about[side]?.[name];
      const value = typeof given === "number" ? given : USUAL;
      const least = name === about.life ? 1 : Math.min(0, 2 * value);
      return { name: `${side}.${name}`, label: `${OWNERS[side]} ${name}`, value, least };
    });
  const named = Object.entries(about.numbers ?? {}).map(([name, value]) => {
    return { name, label: name, value, least: Math.min(0, 2 * value) };
  });
  return [...ofSide("you"), ...ofSide("foe"), ...named];
}

/** From about half of a value to about twice it, in round steps. */
function suggestedSpan({ value, least }: Variable, points: number): [from: number, to: number, step: number] {
  const isWhole = Number.isInteger(value);
  const reach = Math.max(Math.abs(value), isWhole ? 4 : 0);
  const fine = (1.5 * reach) / points;
  const power = 10 ** Math.floor(Math.log10(fine));
  const round = [1, 2, 5, 10].map((size) => size * power).find((size) => size >= fine) ?? fine;
  const step = isWhole ? Math.max(1, round) : round;
  const tidied = (number: number) => Number(number.toPrecision(10));
  const from = Math.max(least, Math.floor((value - reach / 2) / step) * step);
  return [tidied(from), tidied(Math.ceil((value + reach) / step) * step), tidied(step)];
}

/** The choice of one thing to vary, and of its values. `otherwise` is what to call varying nothing. */
function axis(label: string, otherwise: string) {
  const menu = h("select");
  const boxes = ["From", "To", "Step"].map((name) => {
    const box = h("input", { type: "number", step: "any", "aria-label": `${label}: ${name.toLowerCase()}` });
    return { box, element: field(name, box) };
  });
  let suggestedFor = "";
  let isTyped = false;
  for (const { box } of boxes) box.addEventListener("input", () => (isTyped = true));

  function offerAll(variables: Variable[], nothingFirst: boolean): void {
    const [choices, nothing] = [variables.map(({ name, label }) => [name, label] as const), ["", otherwise] as const];
    offer(menu, nothingFirst ? [nothing, ...choices] : [...choices, nothing]);
  }

  /** As the engine takes it, unless nothing is chosen. The values that the author has typed stay. */
  function written(variables: Variable[], points: number): string | undefined {
    const chosen = variables.find(({ name }) => name === menu.value);
    for (const { element } of boxes) element.hidden = !chosen;
    if (!chosen) return undefined;
    if (chosen.name !== suggestedFor) [suggestedFor, isTyped] = [chosen.name, false];
    const suggested = suggestedSpan(chosen, points);
    const [from, to, step] = boxes.map(({ box }, index) => {
      if (!isTyped) box.value = String(suggested[index]);
      return box.value || suggested[index];
    });
    return `${chosen.name}=${from}..${to}:${step}`;
  }
  const element = h(
    "div",
    { class: "fields span" },
    field(label, menu),
    boxes.map(({ element }) => element),
  );
  return { element, menu, offerAll, written };
}

function drawSweep({ report, notices }: Output<"sweep">) {
  const findings = report.lead.slice(1).map((finding) => h("p", { class: "finding" }, finding));
  return [findings, drawCharts(report.charts, "one-by-one"), noticeList(notices), row(pageButton(report, "what-if"))];
}

export function whatIf(signal: AbortSignal, changed: () => void) {
  const [first, second] = [axis("Vary", "Everything, by one point"), axis("And also", "Nothing else")];
  const figures = select({ odds: "The odds of this bout", audit: "What each move is worth" });
  const target = h("input", { type: "number", min: 0, max: 100, step: "any", placeholder: "such as 50" });
  const aim = field("Find the chance, %", target);
  const answer = live("sweep", signal, drawSweep, {
    firstLook: {
      ask: (asked) => ({ ...asked, question: { ...asked.question, quick: true } }),
      isFinal: ({ points }) => points.every((point) => point.method === "exact" && point.error_bound < 1e-6),
    },
  });
  const controls = stack(first.element, second.element, h("div", { class: "fields" }, field("Show", figures), aim));
  controls.addEventListener("input", changed);

  function ask(about: CheckedRules, question: Question): void {
    const audit = figures.value === "audit";
    // In an audit the foe is your double.
    const variables = variablesOf(about, question).filter(({ name }) => !(audit && name.startsWith("foe.")));
    first.offerAll(variables, false);
    second.offerAll(
      variables.filter(({ name }) => name !== first.menu.value),
      true,
    );
    second.element.hidden = first.menu.value === "" || audit;
    aim.hidden = second.element.hidden;
    const axes = second.element.hidden || second.menu.value === "" ? [first] : [first, second];
    if (axes.length === 1) second.written([], 0);
    const points = audit ? POINTS.audit : axes.length > 1 ? POINTS.map : POINTS.curve;
    const vary = axes.flatMap((each) => each.written(variables, points) ?? []);
    const wanted = !aim.hidden && target.value !== "" ? { target: target.valueAsNumber / 100 } : {};
    if (audit && vary.length === 0) answer.suspend("Choose something to vary.");
    else answer.ask({ question: audit ? { rules: question.rules } : question, vary, audit, ...wanted });
  }

  /** Turns to what each move is worth as the named number `name` varies. */
  function auditOver(name: string): void {
    figures.value = "audit";
    if (!Array.from(first.menu.options).some(({ value }) => value === name)) first.menu.add(new Option(name, name));
    first.menu.value = name;
  }
  return { element: stack(controls, answer.element), ask, suspend: answer.suspend, auditOver };
}
