import { init } from "lanista";
import { useWorker } from "lanista/internal";
import address from "lanista/lanista.wasm?url";

// The page's worker has more jobs than the package's, and needs no `blob:` in the content security policy.
useWorker(() => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));

/** Fetches and compiles the engine once. Workers are handed the same module. */
export const prepareEngine = () => init(address);
