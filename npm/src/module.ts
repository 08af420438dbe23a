import { LanistaError } from "./error.js";

/** The WebAssembly, compiled or not, or its address. */
export type WasmSource = WebAssembly.Module | BufferSource | URL | string;

// The elements show these to a player. The browser's own words are for a programmer, who finds them in `cause`.
const UNREACHABLE = "the games’ engine could not be downloaded; check your connection, and reload the page";
const UNUSABLE =
  "the games’ engine arrived damaged, or WebAssembly is not allowed here; reload the page, or try a newer browser";

interface NodeProcess {
  getBuiltinModule(name: "fs"): { readFileSync(file: URL): BufferSource };
}

export async function compile(given?: WasmSource | Promise<WasmSource>): Promise<WebAssembly.Module> {
  const source = (await given) ?? new URL("./lanista.wasm", import.meta.url);
  if (source instanceof WebAssembly.Module) return source;
  const bytes = typeof source === "string" || source instanceof URL ? await read(source) : source;
  return WebAssembly.compile(bytes).catch((cause: unknown) => {
    if (!(cause instanceof WebAssembly.CompileError)) throw cause;
    throw Object.assign(new WebAssembly.CompileError(UNUSABLE), { cause });
  });
}

async function read(address: URL | string): Promise<BufferSource> {
  // Node cannot fetch a file, and an import of its own modules would trouble every bundler.
  const node = (globalThis as { process?: Partial<NodeProcess> }).process;
  if (node?.getBuiltinModule && String(address).startsWith("file:")) {
    return node.getBuiltinModule("fs").readFileSync(new URL(address));
  }
  const offline = (cause: unknown) => {
    throw new TypeError(UNREACHABLE, { cause });
  };
  const response = await fetch(address).catch(offline);
  if (response.ok) return response.arrayBuffer().catch(offline);
  const message = `the site did not send the games’ engine (status ${response.status} for ${address})`;
  throw new LanistaError({ kind: "request", message, suggestion: "reload the page, or tell whoever runs the site" });
}
