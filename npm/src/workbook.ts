import { MOST_FILE_BYTES } from "./engine.js";
import { LanistaError } from "./error.js";
import instantiate, * as binding from "./generated/workbook.js";
import { compile, type WasmSource } from "./module.js";
import type { Fault } from "./types.js";

export { isWorkbook } from "./roster-file.js";

/** A sheet that could be the roster. */
export interface Sheet {
  name: string;
  /** For any call that takes a roster. Every cell keeps its row and its column. */
  csv: string;
  /** What is passed over in taking this sheet. Show these to its author. */
  notices: string[];
}

export interface SheetOptions {
  /** That sheet alone, whatever it holds. */
  name?: string;
  /** The columns to look for, as `checkRules` gives them. By default, those of Gladiators. */
  attributes?: string[];
  /** What else they may be headed, as `checkRules` gives that. */
  headings?: Record<string, string[]>;
  /** By default, the package's own `lanista-workbook.wasm`. */
  wasm?: WasmSource;
}

/** The reader does not load the engine, so it cannot ask. */
const GLADIATORS_ATTRIBUTES = ["strength", "constitution", "dexterity"];

let loading: Promise<unknown> | undefined;

function load(source: WasmSource = new URL("./lanista-workbook.wasm", import.meta.url)): Promise<unknown> {
  loading ??= compile(source)
    .then((module) => instantiate({ module_or_path: module }))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/**
 * The sheets of an `.xlsx` or `.ods` file that could be the roster: at least one. If there are several, the user
 * should pick. The first call fetches the reader.
 */
export async function sheets(file: Uint8Array | ArrayBuffer, options: SheetOptions = {}): Promise<Sheet[]> {
  const { name, wasm, attributes = GLADIATORS_ATTRIBUTES, headings = {} } = options;
  await load(wasm);
  // One byte past the limit is enough to be refused.
  const bytes = new Uint8Array(file).subarray(0, MOST_FILE_BYTES + 1);
  const reply: { Ok: Sheet[] } | { Err: Fault } = JSON.parse(
    binding.sheets(bytes, name, attributes, JSON.stringify(headings)),
  );
  if ("Err" in reply) throw new LanistaError(reply.Err);
  return reply.Ok;
}
