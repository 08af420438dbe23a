import { init } from "lanista";
import fastAddress from "lanista/lanista.wasm?url";
import smallAddress from "lanista/lanista-small.wasm?url";

/** The page plays on the small build of the engine, so that the first move comes soon. */
export const prepareEngine = () => init(smallAddress);

let fast: Promise<WebAssembly.Module> | undefined;

/** Workers solve on the fast build, which is fetched once for them all. Without it, the small one gives the same answers. */
export function solverEngine(): Promise<WebAssembly.Module> {
  fast ??= fetch(fastAddress)
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes))
    .catch(prepareEngine);
  return fast;
}
