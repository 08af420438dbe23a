import { init } from "lanista";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Fetches and compiles the engine once. Workers are handed the result. */
export function prepareEngine(): Promise<WebAssembly.Module> {
  compiled ??= init();
  return compiled;
}
