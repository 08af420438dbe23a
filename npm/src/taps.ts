/**
 * Keeps the tail of a double tap off whatever takes the tapped control's place.
 *
 * When a tap leaves something else under the finger, an unseen shield covers the spot until the tapping pauses.
 * Unlike a dropped event, a shield also covers what a host page puts there, and tools that drive a browser wait for it.
 */

/** Taps closer together than this are one gesture. It is the usual limit of a double click. */
const PAUSE_MS = 500;
/** How far a finger may stray between two taps, in pixels. */
const DRIFT = 20;
/** Controls with the same `data-control` count as one, though drawn afresh. It also makes a control of any element. */
const CONTROL = "a, button, [data-control]";

interface Tap {
  event: MouseEvent;
  control: HTMLElement;
  /** These are as they were before the tap took effect. */
  text: string | null;
  box: DOMRect;
  root: Document | ShadowRoot;
  /** All outside a modal dialogue is inert, so there the shield must go inside. */
  layer: ParentNode;
}

const heard = new WeakSet<Event>();

/** The tapped control as it is now, unless it has gone or says something else. */
function survivor({ control, text, root }: Tap): Element | undefined {
  const name = control.dataset.control;
  if (name) return root.querySelector(`[data-control="${CSS.escape(name)}"]`) ?? undefined;
  return control.isConnected && control.textContent === text ? control : undefined;
}

function isUnderFinger(tap: Tap): boolean {
  const under = tap.root.elementFromPoint(tap.event.clientX, tap.event.clientY)?.closest(CONTROL);
  return Boolean(under) && under === survivor(tap);
}

function raiseShield({ event: { clientX, clientY }, box, control, layer }: Tap): void {
  const shield = control.ownerDocument.createElement("div");
  const [left, top] = [Math.min(box.left, clientX - DRIFT), Math.min(box.top, clientY - DRIFT)];
  const [right, bottom] = [Math.max(box.right, clientX + DRIFT), Math.max(box.bottom, clientY + DRIFT)];
  const place = { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` };
  Object.assign(shield.style, { all: "initial", position: "fixed", touchAction: "manipulation", ...place });

  let lowering = setTimeout(() => shield.remove(), PAUSE_MS);
  const absorb = (event: Event) => {
    // Or the tap would take the focus, and select text.
    event.preventDefault();
    event.stopPropagation();
    clearTimeout(lowering);
    lowering = setTimeout(() => shield.remove(), PAUSE_MS);
  };
  for (const type of ["mousedown", "click"]) shield.addEventListener(type, absorb);
  // A popover lies above all else, whatever the page's own layers.
  shield.popover = "manual";
  layer.append(shield);
  if (shield.isConnected) shield.showPopover();
}

/** The change may come some time after the tap, as when a view has to be fetched. */
function watch(tap: Tap): void {
  const watching = new AbortController();
  const { signal } = watching;
  const end = (changed: boolean) => {
    watching.abort();
    if (changed) raiseShield(tap);
  };
  // The next tap may come before the next frame.
  tap.control.ownerDocument.addEventListener("pointerdown", () => end(!survivor(tap)), { capture: true, signal });
  const onFrame = () => {
    if (signal.aborted) return;
    if (!isUnderFinger(tap)) end(true);
    else if (performance.now() - tap.event.timeStamp >= PAUSE_MS) end(false);
    else requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
}

function onClick(click: Event): void {
  const event = click as MouseEvent;
  // A key or a script clicks with no count. An element inside a guarded page hears the same click again.
  if (event.detail === 0 || heard.has(event)) return;
  heard.add(event);
  const path = event.composedPath().filter((node) => "matches" in node) as HTMLElement[];
  const control = path.find((element) => element.matches(CONTROL));
  if (!control) return;
  const modal = path.find((element) => element.matches(":modal"));
  const layer = modal?.shadowRoot ?? modal ?? control.ownerDocument.body;
  const root = control.getRootNode() as Document | ShadowRoot;
  watch({ event, control, text: control.textContent, box: control.getBoundingClientRect(), root, layer });
}

/** A held Enter would press one control after another. */
function onKey(press: Event): void {
  const { key, repeat } = press as KeyboardEvent;
  const [target] = press.composedPath();
  if (key === "Enter" && repeat && target instanceof Element && target.matches(CONTROL)) press.preventDefault();
}

/** Guards every control in `scope`, now and later, in shadow trees too. */
export function guardTaps(scope: EventTarget): void {
  scope.addEventListener("click", onClick, { capture: true });
  scope.addEventListener("keydown", onKey, { capture: true });
}
