/** Who beats whom in the cast, as a heat map. */
import type { CheckedRules } from "lanista";
import { field, offer } from "../../shell/controls.ts";
import { button, fill, h, noticeList, panel, row, stack } from "../../shell/dom.ts";
import type { Output } from "../../solver/jobs.ts";
import { drawCharts, makeSortable, type Order, pageButton } from "../answers/charts.ts";
import type { PlayerChoice } from "../answers/player.ts";
import { live } from "../live.ts";
import { beyondTheCast, castCsv } from "../project/cast.ts";
import type { Draft } from "../project/draft.ts";

/** Up to the first size, everyone meets everyone unless heroes are chosen. Up to the second, they can be made to. */
const [FEW, MOST_IN_A_SQUARE] = [12, 60];

export function matches(
  draft: Draft,
  signal: AbortSignal,
  player: PlayerChoice,
  hooks: { changed(): void; faulted(): void },
) {
  /** It is left out until the author has chosen. */
  let chosen: string[] | undefined;
  let heroes: string[] = [];
  const [adder, figure, seated] = [h("select"), h("select"), row()];
  const order: Order = {};

  function seat(names: string[]): void {
    chosen = names;
    delete order.column;
    hooks.changed();
    adder.focus();
  }
  adder.addEventListener("change", () => adder.value && seat([...heroes, adder.value]));

  function draw({ report, notices }: Output<"balance">) {
    const place = stack();
    const show = () => {
      const charts = drawCharts(report.charts.filter(({ title }) => title === figure.value));
      makeSortable(charts, order);
      fill(place, charts);
    };
    offer(
      figure,
      report.charts.map(({ title }) => [title, title]),
    );
    figure.onchange = show;
    figures.hidden = report.charts.length < 2;
    show();
    const findings = report.lead.slice(1).map((finding) => h("p", {}, finding));
    return [place, findings, noticeList(beyondTheCast(draft.project, notices)), row(pageButton(report, "balance"))];
  }
  const table = live("balance", signal, draw, { faulted: hooks.faulted });
  const figures = field("Show", figure);

  function refresh(rules: string, about: CheckedRules, names: string[]): void {
    const kept = chosen?.filter((name) => names.includes(name)) ?? [];
    const needsAHero = names.length > (chosen ? MOST_IN_A_SQUARE : FEW);
    heroes = kept.length === 0 && needsAHero ? names.slice(0, 1) : kept;
    const others = names.filter((name) => !heroes.includes(name)).map((name) => [name, name] as const);
    offer(adder, [["", heroes.length > 0 ? "Add another…" : "Everyone"], ...others]);
    const unseat = (hero: string) => {
      const element = button(`${hero} ×`, () => seat(heroes.filter((name) => name !== hero)));
      return Object.assign(element, { ariaLabel: `${hero} is no hero` });
    };
    fill(seated, heroes.map(unseat));
    seated.hidden = heroes.length === 0;
    table.ask({ csv: castCsv(draft.project), rules, heroes, ...player.choose(about) });
  }

  const play = player.fields.map((each) => Object.assign(each, { oninput: hooks.changed }));
  const choices = h("div", { class: "fields" }, field("Heroes", adder), play, figures);
  return {
    element: panel("Who beats whom", choices, seated, table.element),
    refresh,
    suspend: table.suspend,
    fault: table.fault,
  };
}
