import { button } from "./dom.ts";
import { lull } from "./lull.ts";
import { tell } from "./messages.ts";

const WORKER = new URL("service-worker.js", location.href).href;

/** A worker that has stored a release sends the name of its first script. */
function offerUpdate({ data, source }: MessageEvent): void {
  const running = document.querySelector<HTMLScriptElement>("script[type=module]")?.src;
  if ((source as ServiceWorker | null)?.scriptURL !== WORKER || running === new URL(data, WORKER).href) return;
  tell(
    "update",
    "A new version of Lanista is ready.",
    button("Reload", () => location.reload(), "primary"),
  );
}

/** The view that is open must outlast the network at once, so its files are kept ahead of the rest. */
function reportFilesInUse(worker: ServiceWorker | null): void {
  const observer = new PerformanceObserver((fetched) => {
    const addresses = fetched.getEntries().map(({ name }) => name);
    worker?.postMessage(addresses);
  });
  observer.observe({ type: "resource", buffered: true });
}

/** Has the page kept for use with no network. Where the browser will not allow that, it works as any page does. */
export async function keepOffline(): Promise<void> {
  if (!import.meta.env.PROD) return;
  try {
    const { serviceWorker } = navigator;
    serviceWorker.addEventListener("message", offerUpdate);
    const registration = await serviceWorker.register(WORKER);
    reportFilesInUse(registration.active ?? registration.waiting ?? registration.installing);
    await serviceWorker.ready;
    // An installed page may stay open for days. With no network this fails, and no harm is done.
    const catchUp = () => {
      if (document.hidden) return;
      registration.update().catch(() => {});
      void lull.then(() => (registration.waiting ?? registration.active)?.postMessage("keep the rest"));
    };
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("online", catchUp);
    catchUp();
  } catch {
    // It is not on HTTPS, or storage is blocked.
  }
}
