/** Strings become text nodes, so nothing from a file or a link is ever read as markup. */
export type Child = Node | string | false | undefined | readonly Child[];

type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function nodes(child: Child): (Node | string)[] {
  if (child === false || child === undefined) return [];
  return typeof child === "string" || child instanceof Node ? [child] : child.flatMap(nodes);
}

/** Replaces all that is in `parent`. */
export function fill(parent: Element, ...children: Child[]): void {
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

export const stack = (...children: Child[]) => h("div", { class: "stack" }, children);

export const row = (...children: Child[]) => h("div", { class: "row" }, children);

/** A row of buttons that share its width. */
export const spread = (...children: Child[]) => h("div", { class: "row spread" }, children);

export const note = (...children: Child[]) => h("p", { class: "muted" }, children);

export const panel = (title: string, ...children: Child[]) =>
  h("section", { class: "panel" }, h("h2", {}, title), children);

export const heading = (title: string, lead: Child) =>
  h("div", { class: "heading" }, h("h1", {}, title), h("p", {}, lead));

export const link = (href: string, text: string, style?: string) => h("a", { href, class: style }, text);

export const button = (text: string, onclick: () => void, style?: string) =>
  h("button", { type: "button", class: style, onclick }, text);

/** Lets something wide scroll sideways, by keyboard too. */
export const scroller = (label: string, child: Child) =>
  h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, child);
