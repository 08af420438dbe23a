/** What is kept clear between the screen and the edge of the window, in pixels. */
const MARGIN = 6;
/** Where the page must scroll anyway, the screen takes this share of the window, so that some of what led to it shows. */
const USUAL_SHARE = 0.72;

/**
 * Limits the height of `screen` so that all of it can be seen at once: below whatever stands above it if `needed` pixels
 * fit there, and otherwise once it is scrolled to.
 */
export function fitToWindow(screen: HTMLElement, needed: number): void {
  const view = screen.ownerDocument.defaultView;
  if (!view) return;
  const above = Math.ceil(screen.getBoundingClientRect().top + view.scrollY + view.document.body.scrollTop) + MARGIN;
  const room = view.innerHeight - above >= needed ? `100svh - ${above}px` : `max(${needed}px, ${100 * USUAL_SHARE}svh)`;
  screen.style.setProperty("--room", `min(${room}, 100svh - ${2 * MARGIN}px)`);
}

/** Scrolls to `screen` unasked. In a frame, the page around it stays where its reader left it. */
export function bringIntoView(screen: HTMLElement): void {
  const view = screen.ownerDocument.defaultView;
  if (!view || view === view.top) screen.scrollIntoView({ block: "nearest" });
  else {
    const { top, bottom } = screen.getBoundingClientRect();
    const { body } = view.document;
    // A published story scrolls its body, and other pages their window.
    const isBox = view.getComputedStyle(body).overflowY === "auto" && body.scrollHeight > body.clientHeight;
    (isBox ? body : view).scrollBy(0, Math.min(top - MARGIN, Math.max(0, bottom + MARGIN - view.innerHeight)));
  }
}
