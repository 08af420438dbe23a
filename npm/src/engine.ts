import { LanistaError } from "./error.js";
import instantiate, * as binding from "./generated/binding.js";
import type { EngineReply, EngineRequest } from "./generated/protocol.js";
import { compile, type WasmSource } from "./module.js";
import { type Progress, reporting } from "./progress.js";
import type { ReplyTo } from "./replies.js";
import type { Fault } from "./types.js";

/** A file's text, or its bytes in any encoding that `decode` reads. */
export type TextFile = string | Uint8Array | ArrayBuffer;

/** WebAssembly never gives memory back, so a larger file is refused before it is copied in. */
export const MOST_FILE_BYTES = 16 << 20;

let loading: Promise<WebAssembly.Module> | undefined;
let loaded: binding.Engine | undefined;
let answering = false;

/**
 * Loads the WebAssembly: by default, the package's own `lanista.wasm`. Await it once before any other call.
 * It resolves to the compiled module, which a worker's `init` can take.
 */
export function init(source?: WasmSource | Promise<WasmSource>): Promise<WebAssembly.Module> {
  loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(source?: WasmSource | Promise<WasmSource>): Promise<WebAssembly.Module> {
  const module = await compile(source);
  await instantiate({ module_or_path: module });
  loaded = new binding.Engine(crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n);
  return module;
}

function engine(): binding.Engine {
  if (!loaded) {
    throw new LanistaError({ kind: "request", message: "Lanista is not loaded", suggestion: "`await init()` first" });
  }
  if (answering) throw new LanistaError({ kind: "request", message: "a progress callback cannot call Lanista" });
  return loaded;
}

function writable(key: string, value: unknown): unknown {
  // JSON would make these null, which means "left out".
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new LanistaError({ kind: "invalid", message: `${key} cannot be ${value}` });
  }
  return typeof value === "bigint" ? String(value) : value;
}

function bytesOf(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value, writable));
}

/** Any request of the engine's protocol. The other calls are all made of this one. */
export function request<R extends EngineRequest>(message: R, progress?: Progress): ReplyTo<R> {
  const [asked, bytes] = [engine(), bytesOf(message)];
  let reply: EngineReply;
  answering = true;
  try {
    reply = JSON.parse(reporting(progress, () => asked.answer(bytes)));
  } finally {
    answering = false;
  }
  if (reply.type !== "error") return reply as ReplyTo<R>;
  // Only a progress callback cancels, and what it threw has been thrown by now.
  throw new LanistaError(reply as Fault);
}

/** The text of a file in any encoding that editors and spreadsheets save, with any line endings. Text is tidied likewise. */
export function decode(file: TextFile): string {
  return binding.decode(fileBytes(file));
}

/** What a reader should know of how a roster's file was saved. The engine is sent text, and cannot tell. */
export function encodingNotices(file: TextFile): string[] {
  return binding.roster_notices(fileBytes(file));
}

function fileBytes(file: TextFile): Uint8Array {
  engine();
  if ((typeof file === "string" ? file.length : file.byteLength) > MOST_FILE_BYTES) {
    const message = `the file is larger than the limit of ${MOST_FILE_BYTES >> 20} MiB`;
    throw new LanistaError({ kind: "too_large", message });
  }
  return typeof file === "string" ? new TextEncoder().encode(file) : new Uint8Array(file);
}

/** A record as the command line writes it. */
export function recordText(record: object): string {
  return binding.record_text(bytesOf(record)) ?? JSON.stringify(record);
}
