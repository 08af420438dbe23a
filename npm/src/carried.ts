// For the one-file scripts, which have the WebAssembly inside.
import { fromBase64 } from "./base64.js";
import { init } from "./engine.js";

/** The module, gzipped and in base 64. The bundler supplies it. */
declare const PACKED_WASM: string;

async function unpack(): Promise<ArrayBuffer> {
  const packed = fromBase64(PACKED_WASM);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** Resolves once calls can be made. */
export const ready: Promise<unknown> = init(unpack());
