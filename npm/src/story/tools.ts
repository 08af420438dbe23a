import { button, h } from "../dom.js";

/** What the buttons above a story do. One that is left out cannot be done now. */
export interface Actions {
  save: (() => void) | undefined;
  load: (file: File) => void;
  showPlaces: (() => void) | undefined;
  startAgain: () => void;
  mute: HTMLElement | undefined;
}

export function tools({ save, load, showPlaces, startAgain, mute }: Actions): HTMLElement[] {
  const picker = h("input", { type: "file", accept: ".json,application/json" });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) load(file);
    picker.value = "";
  });
  // It takes two presses, since a sandboxed frame may not open a dialogue.
  const again = button({}, () => (again.className ? startAgain() : ask()), "Start again");
  const ask = () => Object.assign(again, { className: "primary", textContent: "Lose your place?" });
  again.addEventListener("blur", () => Object.assign(again, { className: "", textContent: "Start again" }));
  return [
    ...(mute ? [mute] : []),
    button({ disabled: !save }, () => save?.(), "Save"),
    button({}, () => picker.click(), "Load"),
    ...(showPlaces ? [button({}, showPlaces, "Places")] : []),
    again,
  ];
}
