import { init } from "lanista";
import { fetchEngine, h, useWorker } from "lanista/internal";
import address from "lanista/lanista.wasm?url";

// The page's worker has more jobs than the package's, and needs no `blob:` in the content security policy.
useWorker(() => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));

/** How much of the engine has arrived. */
export const engineMeter = h("progress", { "aria-label": "Loading the games" });

/** A server tells the size only after compression, so the build writes the true one into the page. */
async function follow({ body }: Response): Promise<void> {
  const size = Number(document.querySelector<HTMLElement>("link[data-engine-bytes]")?.dataset.engineBytes);
  const reader = size ? body?.getReader() : undefined;
  let arrived = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    arrived += part.value.length;
    engineMeter.value = arrived / size;
  }
}

async function watchedDownload(): Promise<Response> {
  const response = await fetchEngine(address);
  // A download that breaks off is reported by `init`.
  follow(response.clone()).catch(() => {});
  return response;
}

/** The engine, which is compiled as it arrives. Workers are handed the same module. */
export const engineReady = init(watchedDownload());
