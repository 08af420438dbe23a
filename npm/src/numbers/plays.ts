import { button, fill, h } from "../dom.js";
import type { NumbersView } from "../index.js";
import { grouped } from "./tray.js";

/** With more plays than this to choose from, the play is typed in a field. */
const MOST_BUTTONS = 20n;
/** A sign or a point is kept too, so that -3 and .5 are refused and not taken for 3 and 5. */
const STARTS_A_NUMBER = /^[-.,\d]$/;
const LONGEST_TYPED = 20;

export interface PlayActions {
  take(count: bigint): void;
  preview(count: bigint): void;
  refuse(reason: string): void;
}

/** The way to choose a play. It lasts for a whole game, so that the focus stays where it is. */
export interface PlayChooser {
  element: HTMLElement;
  /** Hears a key that was pressed outside any field, and says whether it was used up. */
  press(key: string): boolean;
  /** Drops a play that is half typed, once the game has moved on. */
  forget(): void;
}

interface Span {
  least: bigint;
  limit: bigint;
}

const spoken = ({ least, limit }: Span) => `${grouped(least)} to ${grouped(limit)}`;

function countIn(typed: string): bigint | undefined {
  const digits = typed.trim().replace(/(?<=\d)[, ](?=\d{3}(\D|$))/g, "");
  return /^\d{1,19}$/.test(digits) ? BigInt(digits) : undefined;
}

function submit(typed: string, span: Span, { take, refuse }: PlayActions): void {
  const count = countIn(typed);
  if (count === undefined) refuse(`Type a whole number from ${spoken(span)}.`);
  else take(count);
}

/** A button for each play. A play can be typed too: it is shown as it grows, and only Enter takes it. */
function buttons(span: Span, actions: PlayActions): PlayChooser {
  const { take, preview } = actions;
  const row = h("div", { class: "row plays" });
  const shown = h("output", { class: "typed" });
  const element = h("div", { class: "chooser", tabindex: -1 }, shown, row);
  let typed = "";
  const show = (text: string) => {
    typed = text;
    fill(shown, ...(typed ? ["Take ", h("b", {}, typed), "? Press Enter."] : []));
    const count = countIn(typed) ?? 0n;
    preview(count >= span.least && count <= span.limit ? count : 0n);
  };

  for (let count = span.least; count <= span.limit; count++) {
    const play = button({ "aria-label": `Take ${count}`, "data-count": `${count}` }, () => take(count), `${count}`);
    play.addEventListener("focus", () => show(""));
    for (const type of ["pointermove", "focus"]) play.addEventListener(type, () => preview(count));
    for (const type of ["pointerleave", "blur"]) play.addEventListener(type, () => preview(0n));
    row.append(play);
  }

  const press = (key: string) => {
    if (STARTS_A_NUMBER.test(key) || (typed && key.length === 1 && key !== "?")) {
      // Off the buttons, so that Enter cannot press one of them instead.
      element.focus();
      show((typed + key).slice(0, LONGEST_TYPED));
    } else if (!typed) return false;
    else if (key === "backspace") show(typed.slice(0, -1));
    else if (key === "escape") show("");
    else if (key === "enter") {
      const whole = typed;
      show("");
      submit(whole, span, actions);
    } else return false;
    return true;
  };
  return { element, press, forget: () => show("") };
}

function field(span: Span, actions: PlayActions): PlayChooser {
  const label = `How many, from ${spoken(span)}`;
  const input = h("input", { inputmode: "numeric", autocomplete: "off", "aria-label": label });
  input.placeholder = spoken(span);
  // Not a form: a sandboxed frame may not submit one.
  const enter = () => {
    input.select();
    submit(input.value, span, actions);
  };
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Or the same press would go on to the button that takes this field's place when the game ends.
    event.preventDefault();
    if (!event.repeat) enter();
  });
  const press = (key: string) => {
    if (!STARTS_A_NUMBER.test(key)) return false;
    input.focus();
    input.value = key;
    return true;
  };
  const element = h("div", { class: "row" }, input, button({ class: "primary" }, enter, "Take"));
  return { element, press, forget: () => {} };
}

export function playChooser(view: NumbersView, actions: PlayActions): PlayChooser {
  const span = { least: BigInt(view.least), limit: BigInt(view.limit) };
  return (span.limit - span.least < MOST_BUTTONS ? buttons : field)(span, actions);
}
