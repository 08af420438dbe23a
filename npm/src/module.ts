import { LanistaError } from "./error.js";

/** The WebAssembly, compiled or not, or its address, or the response to a request for it. */
export type WasmSource = WebAssembly.Module | BufferSource | Response | URL | string;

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
  const compiling = "body" in bytes ? compileAsItArrives(bytes) : WebAssembly.compile(bytes);
  return compiling.catch((cause: unknown) => {
    if (cause instanceof WebAssembly.CompileError)
      throw Object.assign(new WebAssembly.CompileError(UNUSABLE), { cause });
    throw "body" in bytes ? new TypeError(UNREACHABLE, { cause }) : cause;
  });
}

/** A browser streams only what is sent under the right type, which not every file server knows. */
function compileAsItArrives(response: Response): Promise<WebAssembly.Module> {
  const headers = { "content-type": "application/wasm" };
  const isTyped = response.headers.get("content-type") === headers["content-type"];
  return WebAssembly.compileStreaming(isTyped ? response : new Response(response.body, { headers }));
}

async function read(address: URL | string): Promise<BufferSource | Response> {
  // Node cannot fetch a file, and an import of its own modules would trouble every bundler.
  const node = (globalThis as { process?: Partial<NodeProcess> }).process;
  if (node?.getBuiltinModule && String(address).startsWith("file:")) {
    return node.getBuiltinModule("fs").readFileSync(new URL(address));
  }
  return fetchEngine(address);
}

/** Resolves as soon as the WebAssembly begins to arrive. */
export async function fetchEngine(address: URL | string): Promise<Response> {
  const response = await fetch(address).catch((cause: unknown) => {
    throw new TypeError(UNREACHABLE, { cause });
  });
  if (response.ok) return response;
  const message = `the site did not send the games’ engine (status ${response.status} for ${address})`;
  throw new LanistaError({ kind: "request", message, suggestion: "reload the page, or tell whoever runs the site" });
}
