import { LanistaError } from "./error.js";

/** The WebAssembly, compiled or not, or its address. */
export type WasmSource = WebAssembly.Module | BufferSource | URL | string;

interface NodeProcess {
  getBuiltinModule(name: "fs"): { readFileSync(file: URL): BufferSource };
}

export async function compile(given?: WasmSource | Promise<WasmSource>): Promise<WebAssembly.Module> {
  const source = (await given) ?? new URL("./lanista.wasm", import.meta.url);
  if (typeof source === "string" || source instanceof URL) return WebAssembly.compile(await read(source));
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

async function read(address: URL | string): Promise<BufferSource> {
  // Node cannot fetch a file, and an import of its own modules would trouble every bundler.
  const node = (globalThis as { process?: Partial<NodeProcess> }).process;
  if (node?.getBuiltinModule && String(address).startsWith("file:")) {
    return node.getBuiltinModule("fs").readFileSync(new URL(address));
  }
  const response = await fetch(address);
  if (response.ok) return response.arrayBuffer();
  throw new LanistaError({ kind: "request", message: `${address} could not be fetched (status ${response.status})` });
}
