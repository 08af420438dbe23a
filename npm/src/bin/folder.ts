// A story's folder on disk.
import {
  closeSync,
  type Dirent,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { HEAD_BYTES } from "../signatures.js";

const MOST_ENTRIES = 20_000;
const MOST_FILE_MIB = 64;
const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EISDIR: "it is a folder",
  ENOSPC: "the disk is full",
};

function failure(path: string, error: unknown): Error {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new Error(`${path}: ${CAUSES[code] ?? message}`);
}

export function read(path: string): Uint8Array {
  try {
    const about = statSync(path);
    if (!about.isFile()) throw new Error("it is not a file");
    if (about.size > MOST_FILE_MIB << 20) throw new Error(`it is larger than the limit of ${MOST_FILE_MIB} MiB`);
    return readFileSync(path);
  } catch (error) {
    throw failure(path, error);
  }
}

/** Enough of a file to tell its kind. One that cannot be read is of no kind. */
export function readHead(path: string): Uint8Array {
  let file: number | undefined;
  try {
    if (!statSync(path).isFile()) return new Uint8Array();
    file = openSync(path, "r");
    const head = new Uint8Array(HEAD_BYTES);
    return head.slice(0, readSync(file, head));
  } catch {
    return new Uint8Array();
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A story that needs a file from there is told that it is missing.
    return [];
  }
}

/** The paths of the files in a folder and below it, the nearest first. Links, which may lead anywhere, are left out. */
export function filesUnder(folder: string): string[] {
  const [folders, files] = [[""], [] as string[]];
  for (const inner of folders) {
    if (folders.length + files.length > MOST_ENTRIES) break;
    for (const entry of entriesIn(join(folder, inner))) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (entry.isDirectory()) folders.push(`${inner}${entry.name}/`);
      else if (entry.isFile()) files.push(inner + entry.name);
    }
  }
  return files;
}

export function isSameFile(one: string, other: string): boolean {
  try {
    return realpathSync(one) === realpathSync(other);
  } catch {
    return false;
  }
}

/** In one step, so that the file is never half written. */
export function replace(path: string, text: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error("it is not an ordinary file");
    writeFileSync(draft, text);
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw failure(path, error);
  }
}
