import { type Child, fill, svg } from "./dom.ts";
import type { Tone } from "./figures.ts";

const HEIGHT = 230;
const MARGIN = { left: 44, right: 16, top: 14, bottom: 26 };

/** Turns shares of the axes, each from 0 to 1, into pixels. */
export interface Plot {
  x(share: number): number;
  y(share: number): number;
  width: number;
  line(tone: Tone, points: readonly (readonly [x: number, y: number])[], style?: string): SVGElement;
  /** A rule across the chart, with its label. */
  level(share: number, label: string): SVGElement;
  /** A label under the chart. */
  foot(share: number, label: string): SVGElement;
}

/** A chart drawn at its real size, so that its text is as legible on a phone as on a desk. */
export function chart(label: string, draw: (plot: Plot) => Child): { element: SVGElement; redraw(): void } {
  const element = svg("svg", { class: "chart", height: HEIGHT, role: "img", "aria-label": label });
  const redraw = () => {
    const width = element.clientWidth - MARGIN.left - MARGIN.right;
    if (width <= 0) return;
    const x = (share: number) => MARGIN.left + share * width;
    const y = (share: number) => MARGIN.top + (1 - share) * (HEIGHT - MARGIN.top - MARGIN.bottom);
    const plot: Plot = {
      x,
      y,
      width,
      line: (tone, points, style = "") =>
        svg("polyline", {
          class: `line tone-${tone} ${style}`,
          points: points.map(([across, up]) => `${x(across)},${y(up)}`).join(" "),
        }),
      level: (share, text) =>
        svg(
          "g",
          {},
          svg("line", { class: "grid", x1: x(0), x2: x(1), y1: y(share), y2: y(share) }),
          svg("text", { x: x(0) - 6, y: y(share) + 4, "text-anchor": "end" }, text),
        ),
      foot: (share, text) => svg("text", { x: x(share), y: HEIGHT - 6, "text-anchor": "middle" }, text),
    };
    fill(element, draw(plot));
  };
  new ResizeObserver(redraw).observe(element);
  return { element, redraw };
}
