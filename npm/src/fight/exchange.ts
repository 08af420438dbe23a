import { fill, h } from "../dom.js";
import type { Side } from "../types.js";
import type { Showing } from "./showing.js";

/** The last turn in one line, in the colour of whoever got the better of it, with what each side lost at its own end. */
export class ExchangeLine {
  readonly element = h("p", { class: "exchange", part: "exchange" });

  show({ view: { exchange }, numbers }: Showing): void {
    const cost = (side: Side) => {
      const lost = exchange?.wounds[side];
      return h("b", { "aria-hidden": "true" }, lost ? (numbers ? `−${lost}` : "✸") : "");
    };
    this.element.className = `exchange ${exchange?.better ?? ""}`;
    fill(this.element, exchange?.text && [cost("you"), h("span", {}, exchange.text), cost("foe")]);
  }
}
