import { worded } from "lanista/internal";

/** Each browser has its own words for a script or a file that did not arrive. */
const NOT_FETCHED = /fetch|download|dynamically imported|module script|network|load failed/i;

function cause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // Only these are worded for the reader: the engine's, and the page's own.
  if (["LanistaError", "CompileError", "Error"].includes(error.name)) return error.message;
  console.warn(error);
  if (error instanceof DOMException && /^Not(Readable|Found)Error$/.test(error.name)) {
    return "it could not be read. It may be a folder, or have been moved";
  }
  return NOT_FETCHED.test(error.message)
    ? "part of this page could not be downloaded. Check your connection, and reload the page"
    : "something went wrong in this page, through no fault of yours. Reload it, and try again";
}

export const asSentence = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

/** An error as a sentence for the person who is reading. */
export const explain = (error: unknown) => worded(asSentence(cause(error)));
