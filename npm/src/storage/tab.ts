/** What the stores of one tab share: news from other tabs, trying again after a refusal, and the moment of leaving. */

/** A browser does not say when room appears. */
const RETRY_MS = 3000;

export interface Member {
  kind: string;
  /** Reads these entries again, or with no ids all of them. */
  refresh(ids?: string[]): void;
  retry(): void;
  /** Notes what is not stored yet. Gives `false` if any work could be lost with the tab. */
  prepareToLeave(): boolean;
}

const members: Member[] = [];
let channel: BroadcastChannel | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Room that one kind of thing gives up is room for all. */
export function retryAll(): void {
  for (const member of members) member.retry();
}

export function retryLater(): void {
  clearTimeout(timer);
  timer = setTimeout(retryAll, RETRY_MS);
}

export function announce(kind: string, id: string): void {
  channel?.postMessage({ kind, id });
}

/** A tab that was frozen has missed the news. */
function catchUp(): void {
  for (const member of members) member.refresh();
  retryAll();
}

const prepareToLeave = () => members.map((member) => member.prepareToLeave()).every(Boolean);

function listen(): void {
  channel = new BroadcastChannel("lanista:storage");
  channel.addEventListener("message", ({ data }) => {
    for (const member of members) if (member.kind === data.kind) member.refresh([data.id]);
    retryAll();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  // A phone may end a hidden tab with no further event.
  document.addEventListener("visibilitychange", () => (document.hidden ? prepareToLeave() : catchUp()));
  addEventListener("pagehide", prepareToLeave);
  addEventListener("beforeunload", (event) => {
    if (!prepareToLeave()) event.preventDefault();
  });
}

export function join(member: Member): void {
  if (members.push(member) === 1) listen();
}

let hasAskedToPersist = false;

/** Without this, a browser may clear the storage of a site that has not been visited for some days. */
export function askToPersist(): void {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => false);
  hasAskedToPersist = true;
}
