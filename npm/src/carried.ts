// For the one-file scripts, which have the WebAssembly inside.
import { init } from "./engine.js";

/** The module, gzipped and in base 64. The bundler supplies it. */
declare const PACKED_WASM: string;

async function unpack(): Promise<ArrayBuffer> {
  const packed = Uint8Array.from(atob(PACKED_WASM), (character) => character.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** Resolves once calls can be made. */
export const ready: Promise<unknown> = init(unpack());
