// The script inside a published story.
import "./carried.js";
import "./story/index.js";

const book = JSON.parse(document.getElementById("book")?.textContent ?? "{}");
// The element shows why, if it cannot open the story.
document.querySelector("lanista-story")?.open(book).catch(console.warn);
