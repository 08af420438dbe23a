import { guardTaps } from "./taps.js";

/** Strings become text nodes, so nothing from a file or a link is ever read as markup. */
export type Child = Node | string | false | undefined | readonly Child[];

type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function nodes(child: Child): (Node | string)[] {
  if (child === false || child === undefined) return [];
  // Not `instanceof Node`, which fails for one from another frame.
  return typeof child === "string" || "nodeType" in child ? [child] : child.flatMap(nodes);
}

/** Replaces all that is in `parent`. */
export function fill(parent: ParentNode, ...children: Child[]): void {
  parent.replaceChildren(...nodes(children));
}

/** A strict content security policy refuses a `style` attribute, but not properties that a script sets. */
function setStyle({ style }: ElementCSSInlineStyle, declarations: string): void {
  for (const declaration of declarations.split(";")) {
    const [property = "", value = ""] = declaration.split(/:(.*)/s);
    style.setProperty(property.trim(), value);
  }
}

function build<E extends HTMLElement | SVGElement>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (name === "style" && typeof value === "string") setStyle(element, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

export function h<K extends keyof HTMLElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return build(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(tag: K, attributes: Attributes = {}, ...children: Child[]) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, press: () => void, ...children: Child[]): HTMLButtonElement {
  return h("button", { type: "button", ...attributes, onclick: () => press() }, children);
}

/** Has the browser save a file. */
export function download(name: string, content: string | Uint8Array<ArrayBuffer>, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  // Some browsers read the address only once the user has chosen where to save.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets the modules be imported where there is no page, as when a framework renders on its server. */
const PageElement = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);

/** What the package's elements share: a style that a strict content security policy allows, and guarded controls. */
export class ElementBase extends PageElement {
  #style = "";

  /** Call it once, in the constructor. */
  protected furnish(style: string, ...children: Child[]): void {
    this.#style = style;
    fill(this.attachShadow({ mode: "open" }), ...children);
    this.#applyStyle();
    guardTaps(this);
  }

  /** A style sheet belongs to one document, and is dropped on a move to another. */
  adoptedCallback(): void {
    this.#applyStyle();
  }

  /** Such a policy refuses a `<style>`, but not a sheet that a script makes. */
  #applyStyle(): void {
    const view = this.ownerDocument.defaultView;
    if (!view || !this.shadowRoot) return;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(this.#style);
    this.shadowRoot.adoptedStyleSheets = [sheet];
  }
}

/** A page may well load a script twice. */
export function define(name: string, element: CustomElementConstructor): void {
  if (globalThis.customElements && !customElements.get(name)) customElements.define(name, element);
}

/** A property that was set before the element was defined would hide the element's own setter. */
export function adoptProperties(element: HTMLElement, names: readonly string[]): void {
  for (const name of names.filter((name) => Object.hasOwn(element, name))) {
    const value = Reflect.get(element, name);
    Reflect.deleteProperty(element, name);
    Reflect.set(element, name, value);
  }
}

/** What the key would give on a US keyboard, where the layout in use gives something that no command could be. */
function physicalKey({ key, code, shiftKey }: KeyboardEvent): string | undefined {
  // Named keys, such as End on the number pad, are not characters.
  if (/^[A-Za-z]/.test(key)) return undefined;
  if (shiftKey && code === "Slash") return "?";
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  if (digit) return shiftKey ? undefined : digit;
  // On a Latin layout the letters are all there, only in other places.
  return /[\p{ASCII}\p{Script=Latin}]/u.test(key) ? undefined : /^Key([A-Z])$/.exec(code)?.[1]?.toLowerCase();
}

/**
 * The key of a press that is meant as a command: not a shortcut, a held key, or typing in a field.
 * The character typed comes first if it `isCommand`, so that a game in Russian has Russian keys.
 */
export function commandKey(event: KeyboardEvent, isCommand?: (typed: string) => boolean): string | undefined {
  const [target] = event.composedPath();
  const typing =
    target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
  const other = event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing;
  // A browser that fills in a form sends presses with no key.
  if (typing || other || event.defaultPrevented || !event.key) return undefined;
  const typed = event.key.toLowerCase();
  return isCommand?.(typed) ? typed : (physicalKey(event) ?? typed);
}

export function wantsMotion(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
