// The script inside a published story.
import "./carried.js";
import { fromBase64 } from "./base64.js";
import "./story/index.js";

// A frame may forbid its page to scroll, as itch.io's does. There the body is a box that scrolls by itself.
document.documentElement.classList.toggle("framed", window.top !== window);

const book = JSON.parse(document.getElementById("book")?.textContent ?? "{}");
const encoded = Object.entries<string>(book.assets ?? {});
const assets = new Map(encoded.map(([path, text]) => [path, fromBase64(text)]));
// The element shows why, if it cannot open the story.
document
  .querySelector("lanista-story")
  ?.open({ ...book, assets })
  .catch(console.warn);
