/** An error as a sentence. */
export function explain(error: unknown): string {
  const cause = error instanceof Error ? error.message : String(error);
  return cause.charAt(0).toUpperCase() + cause.slice(1) + (/[.?!]$/.test(cause) ? "" : ".");
}
