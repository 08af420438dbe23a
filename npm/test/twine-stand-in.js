// Twine stories for the tests. The formats are other people's code, so without them a small stand-in takes their place.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { html } from "./browser.js";

/** The folder `public/story-formats` of Twine's sources. */
export const FORMATS = process.env.TWINE_FORMATS;

const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** As Twine publishes a story. The first of `passages` is its start. */
export function inRealFormat(folder, script, passages) {
  let format;
  new Function("window", readFileSync(join(FORMATS, folder, "format.js"), "utf8"))({
    storyFormat: (given) => (format = given),
  });
  const data = Object.entries(passages).map(
    ([name, text], index) =>
      `<tw-passagedata pid="${index + 1}" name="${name}" tags="">${escaped(text)}</tw-passagedata>`,
  );
  const story = `<tw-storydata name="Test" startnode="1" ifid="7A1E52C0-3B1D-4C55-9D0A-5E2F6B8C4D11" options="" hidden>
    <style role="stylesheet" id="twine-user-stylesheet" type="text/twine-css"></style>
    <script role="script" id="twine-user-script" type="text/twine-javascript">${script}</script>${data.join("")}</tw-storydata>`;
  return format.source.replaceAll("{{STORY_NAME}}", "Test").replace("{{STORY_DATA}}", () => story);
}

/** Runs in the page. As in both formats, a reload goes back to the variables with which the passage began. */
function standIn(isSugarCube, script) {
  const stored = JSON.parse(sessionStorage.getItem("Saved Session")) ?? { delta: [{ title: "Fight", variables: {} }] };
  const [history, listeners, macros] = [stored.delta, [], {}];
  const session = {
    get: () => stored,
    set: (_, state) => sessionStorage.setItem("Saved Session", JSON.stringify(state)),
  };
  const State = { history, current: history.at(-1), variables: { ...history.at(-1).variables } };
  if (isSugarCube) State.deltaEncode = (moments) => moments;
  else {
    State.on = (_, listener) => listeners.push(listener);
    State.variables.TwineScript_Set = (name, value) => Object.assign(State.variables, { [name]: value });
  }
  const main = document.querySelector("main");
  function show() {
    session.set("state", stored);
    const { outcome, wounds } = State.variables;
    main.innerHTML = State.current.title === "Fight" ? "" : `${outcome}, ${wounds} wounds. <button>Again</button>`;
    main.querySelector("button")?.addEventListener("click", () => play("Fight"));
    if (State.current.title !== "Fight") return;
    if (isSugarCube) macros.fight.handler.call({ args: ["Ann", "Rat", "After"], output: main });
    else main.innerHTML = '<lanista-bout hero="Ann" foe="Rat" next="After"></lanista-bout>';
  }
  function play(title) {
    const plain = (_, value) => (value instanceof Map ? Object.fromEntries(value) : value);
    State.current = { title, variables: JSON.parse(JSON.stringify(State.variables, plain)) };
    history.push(State.current);
    for (const listener of listeners) listener();
    show();
  }
  const passages = { has: (name) => ["Fight", "After"].includes(name) };
  const Macro = { add: (name, definition) => Object.assign(macros, { [name]: definition }) };
  const scope = { State, session, Macro, Engine: { play, goToPassage: play }, Story: passages, Passages: passages };
  new Function(...Object.keys(scope), script)(...Object.values(scope));
  show();
}

/** A story in which Ann fights Rat again and again. */
export function inStandIn(name, script) {
  return `${html("")}<script>(${standIn})(${name === "SugarCube"}, ${JSON.stringify(script)})</script>`;
}
