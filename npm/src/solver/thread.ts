// Where jobs run: in a worker of the page's own, in the package's, or on this thread if the page allows no worker.
import { jobs } from "./jobs.js";
import type { Order, Report } from "./messages.js";
import { obey } from "./serve.js";
import { WORKER_SCRIPT } from "./worker-script.js";

const NOT_STARTED = "The solver could not be started. Check your connection, and try again.";

export interface Thread {
  send(order: Order): void;
  /** Nothing more is heard from it. */
  stop(): void;
}

type Hear = (report: Report) => void;

let ownWorker: (() => Worker) | undefined;
let address: string | undefined;
let areWorkersRefused = false;

/** For a page with further jobs. Its worker must `serve` the package's too. */
export function useWorker(start: () => Worker): void {
  ownWorker = start;
}

function inWorker(worker: Worker, hear: Hear, broken: () => void): Thread {
  const running = new AbortController();
  worker.addEventListener("message", ({ data }: MessageEvent<Report>) => hear(data), { signal: running.signal });
  const onError = (event: Event) => {
    event.preventDefault();
    broken();
  };
  worker.addEventListener("error", onError, { signal: running.signal });
  return {
    send: (order) => worker.postMessage(order),
    stop() {
      running.abort();
      worker.terminate();
    },
  };
}

function here(hear: Hear): Thread {
  let isStopped = false;
  return {
    send: (order) => void obey(jobs, order, (report) => isStopped || hear(report)),
    stop() {
      isStopped = true;
    },
  };
}

/**
 * A script that is carried as text needs no bundler's help, and starts in a page that was opened from a disk. A
 * content security policy may refuse it, at once or a moment later, and the game must go on all the same.
 */
function inCarriedWorker(hear: Hear): Thread {
  let thread: Thread | undefined;
  let latest: Order | undefined;
  let hasAnswered = false;
  const answered: Hear = (report) => {
    hasAnswered = true;
    hear(report);
  };
  const doWithout = () => {
    if (hasAnswered) return hear({ failure: "the solver has stopped" });
    areWorkersRefused = true;
    thread?.stop();
    thread = here(hear);
    if (latest) thread.send(latest);
  };
  try {
    address ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
    thread = inWorker(new Worker(address), answered, doWithout);
  } catch {
    doWithout();
  }
  return {
    send(order) {
      latest = order;
      thread?.send(order);
    },
    stop: () => thread?.stop(),
  };
}

/** Send it one order at a time. */
export function startThread(hear: Hear): Thread {
  if (ownWorker) return inWorker(ownWorker(), hear, () => hear({ failure: NOT_STARTED }));
  return areWorkersRefused ? here(hear) : inCarriedWorker(hear);
}
