import { init } from "lanista";
import address from "lanista/lanista.wasm?url";

/** Fetches and compiles the engine once. Workers are handed the same module. */
export const prepareEngine = () => init(address);
