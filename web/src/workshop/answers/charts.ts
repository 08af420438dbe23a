/** The engine draws the charts, so they are the same here as in a report that it writes. */
import type { Chart, Report } from "lanista";
import { button, h } from "../../shell/dom.ts";
import { download } from "../../shell/files.ts";

export function drawCharts(charts: readonly Chart[], style = ""): HTMLElement {
  const element = h("div", { class: `charts ${style}` });
  // The engine has escaped every name in them.
  element.innerHTML = charts.map(({ html }) => html).join("");
  return element;
}

export const pageButton = (report: Report, name: string) =>
  button("Download as a page", () => download(`${name}.html`, report.page, "text/html"));

/** The column that a heat map is sorted by, and in which direction. With no `column` it is as the engine gave it. */
export interface Order {
  column?: number;
  descending?: boolean;
}

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** Makes each heading of a heat map sort its rows, and sorts them by `order`, which it keeps up to date. */
export function makeSortable(charts: HTMLElement, order: Order): void {
  const table = charts.querySelector("table");
  const [headings, body] = [Array.from(table?.rows[0]?.cells ?? []), table?.tBodies[0]];
  // The last row has the means, and stays last.
  const rows = Array.from(body?.rows ?? []).slice(0, -1);

  function sort(): void {
    const { column, descending } = order;
    if (column === undefined || column >= headings.length) return;
    const name = (row: HTMLTableRowElement) => row.cells[0]?.firstChild?.textContent ?? "";
    const value = (row: HTMLTableRowElement) => Number(row.cells[column]?.dataset.value ?? Number.MAX_VALUE);
    const sorted = rows.toSorted((one, other) => (column ? value(one) - value(other) : byName(name(one), name(other))));
    body?.prepend(...(descending ? sorted.reverse() : sorted));
    for (const [index, heading] of headings.entries()) {
      heading.ariaSort = index !== column ? null : descending ? "descending" : "ascending";
    }
  }

  for (const [column, heading] of headings.entries()) {
    const onclick = () => {
      Object.assign(order, { column, descending: order.column === column && !order.descending });
      sort();
    };
    heading.replaceChildren(h("button", { type: "button", onclick }, [...heading.childNodes]));
  }
  sort();
}
