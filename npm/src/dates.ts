/** The day in UTC, such as `2026-12-26`. */
export const today = () => new Date().toISOString().slice(0, 10);

/** A time in milliseconds since 1970, as the reader's own locale writes it. */
export const dateAndTime = (time: number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
