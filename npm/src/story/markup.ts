// An author's HTML, made harmless: it can run nothing, load nothing, and cover nothing.
import purifier from "dompurify";
import type { Assets } from "./assets.js";
import { isWebAddress } from "./tags.js";

const ELEMENTS = `a abbr b bdi bdo big blockquote br center cite code dd del details dfn div dl dt em figcaption figure font
  h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp small span strike strong sub summary sup table
  tbody td tfoot th thead tr tt u ul var wbr`;
const ATTRIBUTES = "align alt class color colspan dir height href lang rowspan size src start style title width";
/** None of these can name a file, or move anything from its place. */
const PROPERTIES =
  /^(color|background-color|opacity|font-(family|size|style|variant|weight)|(letter|word)-spacing|text-(align|decoration|transform))$/;

function restyle(element: HTMLElement): void {
  const declarations = element.getAttribute("style")?.split(";") ?? [];
  element.removeAttribute("style");
  for (const declaration of declarations) {
    const [property = "", value = ""] = declaration.split(/:(.*)/s).map((part) => part.trim());
    if (PROPERTIES.test(property.toLowerCase())) element.style.setProperty(property, value);
  }
}

function supply(picture: HTMLImageElement, assets: Assets): void {
  const name = picture.getAttribute("src") ?? "";
  const url = name.startsWith("data:image/") ? name : assets.url(name, "picture");
  if (url) Object.assign(picture, { src: url, alt: picture.alt });
  else picture.replaceWith(picture.alt);
}

export function harmless(html: string, assets: Assets): DocumentFragment {
  // Until it is put on the page, the fragment is of a document that loads nothing.
  const fragment = purifier.sanitize(html, {
    ALLOWED_TAGS: ELEMENTS.split(/\s+/),
    ALLOWED_ATTR: ATTRIBUTES.split(" "),
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  if (!fragment) return new DocumentFragment();
  for (const element of fragment.querySelectorAll<HTMLElement>("[style]")) restyle(element);
  for (const picture of fragment.querySelectorAll("img")) supply(picture, assets);
  for (const link of fragment.querySelectorAll("a")) {
    if (!isWebAddress(link.getAttribute("href") ?? "")) link.removeAttribute("href");
    else Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  }
  return fragment;
}

/**
 * The same CSS with every escaped letter written plainly, since `\75rl(` is a `url(`. Comments and strings need no
 * care, because an escape means the same wherever it counts.
 */
function spelt(css: string): string {
  return css.replace(/\\(?:([\da-f]{1,6})(?:\r\n|[ \t\r\n\f])?|(.))/gis, (whole, hex?: string, plain?: string) => {
    const character = plain ?? String.fromCodePoint(Math.min(Number.parseInt(hex ?? "", 16), 0x10ffff));
    if (/^[A-Za-z-]$/.test(character)) return character;
    // The space ends the escape, which would otherwise take in a letter that has just been written out.
    return hex ? `\\${hex} ` : whole;
  });
}

/** An author's style sheet, with his own pictures in it. A declaration that would load anything else is dropped. */
export function styleSheet(css: string, assets: Assets): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  const supplied = spelt(css).replace(/url\(\s*(["']?)(.*?)\1\s*\)|url\(|image-set\(|\bsrc\(/gis, (_, _quote, name) => {
    const url = name && assets.url(name, "picture");
    return url ? `url("${url}")` : name === undefined ? "refused(" : "none";
  });
  sheet.replaceSync(supplied);
  return sheet;
}
