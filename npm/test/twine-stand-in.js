// Twine stories for the tests. The formats are other people's code, so without them a small stand-in takes their place.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { html } from "./browser.js";

/** The folder `public/story-formats` of Twine's sources. */
export const FORMATS = process.env.TWINE_FORMATS;

const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const passageData = (passages) =>
  Object.entries(passages)
    .map(
      ([name, text], index) =>
        `<tw-passagedata pid="${index + 1}" name="${name}" tags="">${escaped(text)}</tw-passagedata>`,
    )
    .join("");

/** As Twine publishes a story. The first of `passages` is its start. */
export function inRealFormat(folder, script, passages) {
  let format;
  new Function("window", readFileSync(join(FORMATS, folder, "format.js"), "utf8"))({
    storyFormat: (given) => (format = given),
  });
  const story = `<tw-storydata name="Test" startnode="1" ifid="7A1E52C0-3B1D-4C55-9D0A-5E2F6B8C4D11" options="" hidden>
    <style role="stylesheet" id="twine-user-stylesheet" type="text/twine-css"></style>
    <script role="script" id="twine-user-script" type="text/twine-javascript">${script}</script>${passageData(passages)}</tw-storydata>`;
  return format.source.replaceAll("{{STORY_NAME}}", "Test").replace("{{STORY_DATA}}", () => story);
}

/**
 * Runs in the page, and knows only the macros that the tests use. As in both formats, a reload or Back goes to the
 * variables with which the passage began, and runs it again. SugarCube then draws other lots, and Harlowe the same.
 * SugarCube tells of every showing of a passage, through jQuery alone; Harlowe tells only of a step forward or back.
 */
function standIn(isSugarCube, script, passages) {
  const [saved, listeners, macros] = [JSON.parse(sessionStorage.getItem("Saved Session")), [], {}];
  const history = saved?.delta ?? [{ title: Object.keys(passages)[0], variables: {} }];
  const on = (event, listener) => listeners.push({ event, listener });
  const fire = (name) => listeners.filter(({ event }) => event === name).map(({ listener }) => listener());
  const session = {
    get: () => ({}),
    set: (_, state) => sessionStorage.setItem("Saved Session", JSON.stringify(state)),
  };
  const variables = {};
  const State = isSugarCube
    ? { variables, history, deltaEncode: (moments) => moments, peek: (offset) => history.at(-1 - offset) }
    : { variables, on, history: () => history.slice(0, -1).map(({ title }) => title) };
  const { random } = Math;
  function pick() {
    return this[Math.floor(this.length * random())];
  }
  if (isSugarCube) {
    Object.defineProperty(Array.prototype, "random", { value: pick, writable: true });
    State.random = () => Math.random();
  }
  const setter = { value: (name, value) => Object.assign(variables, { [name]: value }) };
  if (!isSugarCube) Object.defineProperty(variables, "TwineScript_Set", setter);

  const plain = (_, value) => (value instanceof Map ? Object.fromEntries(value) : value);
  const snapshot = () => JSON.parse(JSON.stringify(variables, plain));
  const table = (value) => (!isSugarCube && value instanceof Object ? new Map(Object.entries(value)) : value);
  function take(values) {
    for (const name of Object.keys(variables)) delete variables[name];
    for (const [name, value] of Object.entries(structuredClone(values))) variables[name] = table(value);
  }
  function run(code) {
    const [$, lot] = [snapshot(), State.current.lot];
    const either = (...items) => (isSugarCube ? items.random() : items[Math.floor(items.length * lot)]);
    const source = code
      .replace(" to ", " = ")
      .replaceAll("'s ", ".")
      .replaceAll("$", "$.")
      .replace("(either:", "either(");
    const value = new Function("$", "either", `return ${source}`)($, either);
    take($);
    return value;
  }

  const main = document.querySelector("main");
  function show(event) {
    const [current, turns] = [history.at(-1), history.length];
    Object.assign(State, { current, passage: current.title }, isSugarCube ? { turns } : { pastLength: turns - 1 });
    current.lot ??= Math.random();
    take(current.variables);
    session.set("state", { delta: history });
    fire(isSugarCube ? ":passagestart" : event);
    const link = (text, to = text) => `<button data-to="${to}">${text}</button>`;
    const text = passages[current.title]
      .replace(/<<set (.*?)>>|\(set: ((?:[^()]|\(.*?\))*)\)/g, (_, one, other) => void run(one ?? other) ?? "")
      .replace(/<<return.*?>>|\(link-goto:.*? last\)/, () => link("Return", history.at(-2).title))
      .replace(/<<fight.*?>>|\(link: .*/, "")
      .replace(/\[\[(.*?)(?:\|(.*?))?\]\]/g, (_, words, to) => link(words, to))
      .replace(/\(print: (.*?)\)|(?<!")\$\w+(\.\w+)?/g, (whole, printed) => run(printed ?? whole));
    main.innerHTML = `${text} <button id="back">Back</button>`;
    const args = /<<fight (.*?)>>/.exec(passages[current.title])?.[1].split(" ").map(run);
    if (args) macros.fight.handler.call({ args, output: main });
    fire(":passagerender");
  }
  function play(title) {
    history.push({ title, variables: snapshot() });
    show("forward");
  }
  main.addEventListener("click", ({ target }) => {
    if (target.dataset.to) play(target.dataset.to);
    else if (target.id === "back" && history.pop()) show("back");
  });
  const known = { has: (name) => name in passages };
  const Macro = { add: (name, definition) => Object.assign(macros, { [name]: definition }) };
  const Engine = { play, goToPassage: play };
  const scope = { State, session, Macro, Engine, Story: known, Passages: known, jQuery: () => ({ on }) };
  new Function(...Object.keys(scope), script)(...Object.values(scope));
  if (!saved) history[0].variables = snapshot();
  show();
}

/** The first of `passages` is its start. */
export function inStandIn(name, script, passages) {
  const given = JSON.stringify([name === "SugarCube", script, passages]);
  return `${html("")}<div hidden>${passageData(passages)}</div><script>(${standIn})(...${given})</script>`;
}
