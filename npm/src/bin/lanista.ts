#!/usr/bin/env node
// The package's command: from ink source to one HTML file, with no Rust.
import { statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileStory, type StoryFault } from "../compile/index.js";
import { leftOutNotice } from "../contents.js";
import { messageOf } from "../error.js";
import { init, request } from "../index.js";
import { type Signature, signatureOf } from "../signatures.js";
import { isSameFile, readHead, replace } from "./folder.js";
import { Project } from "./project.js";

const USAGE = `Usage: lanista publish STORY.ink [--out FILE.html] [options]
       lanista check STORY.ink [options]

publish compiles an ink story, checks every branch, and writes one HTML file that plays it.
check does the same, and writes nothing.

  --out FILE      where to write [default: the story's name, with .html]
                  A name that ends in .json gets the compiled story, for \`lanista story\`
  --force         replace that file even if it is not an earlier output of the same kind
  --rules RULES   a rule file, or built-in rules [default: the story's "# rules:" tag, or rules.toml]
  --roster FILE   the cast, as CSV, .xlsx or .ods [default: its "# roster:" tag, or cast.csv]
  --sheet NAME    which sheet of a workbook is the cast
  --title TEXT    [default: its "# title:" tag]
  -h, --help      -V, --version

To play, solve and balance in a terminal, install the Rust program of the same name.
`;
const TEXT = { type: "string" } as const;
const OPTIONS = {
  ...{ out: TEXT, rules: TEXT, roster: TEXT, sheet: TEXT, title: TEXT },
  force: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "V" },
} as const;

class WrongCall extends Error {}

/** A story's own text must not steer the terminal. */
const tell = (line: string) => process.stderr.write(`${line.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ")}\n`);

function parsed() {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new WrongCall(messageOf(error).split(". ")[0]);
  }
}

function storyIn([command, story, extra]: string[]): string {
  if (command !== "publish" && command !== "check") {
    throw new WrongCall(command ? `there is no command \`${command}\` here; use publish or check` : "give a command");
  }
  if (!story || extra) throw new WrongCall(`${command} takes one story, such as story.ink`);
  if (signatureOf(readHead(story)) === "compiled story")
    throw new WrongCall(`${story} is compiled already; give its source, the .ink file`);
  return statSync(story, { throwIfNoEntry: false })?.isDirectory() ? join(story, "story.ink") : story;
}

/** An output replaces only an earlier output of its own kind. */
function checkReplaceable(out: string, kind: Signature): void {
  const about = statSync(out, { throwIfNoEntry: false });
  if (!about?.isFile() || about.size === 0 || signatureOf(readHead(out)) === kind) return;
  throw new Error(`${out} is there already, and is not a ${kind}. It is left as it is: give another name, or --force`);
}

function report(faults: StoryFault[], project: Project): void {
  for (const { file, line, severity, message, suggestion } of faults) {
    tell(`${project.pathOf(file)}:${line}: ${severity}: ${message}`);
    if (suggestion) tell(`  help: ${suggestion}`);
  }
}

async function run(): Promise<void> {
  const { values, positionals } = parsed();
  if (values.help) return void process.stdout.write(USAGE);
  await init();
  if (values.version) return void process.stdout.write(`lanista ${request({ type: "hello" }).release}\n`);

  const path = storyIn(positionals);
  const project = new Project(path);
  const sources = await project.sources(values);
  const { story, faults, used } = await compileStory(sources);
  project.notices.forEach(tell);
  report(faults, project);
  const errors = faults.filter(({ severity }) => severity === "error").length;
  if (!story) throw new Error(`${path} has ${errors === 1 ? "an error" : `${errors} errors`}, and nothing is written`);
  if (positionals[0] === "check") return void tell(`${path} has no errors.`);

  const out = values.out ?? `${path.replace(/\.ink$/i, "")}.html`;
  const assets = new Map(used.map((asset) => [asset, project.read(asset)]));
  if (/\.ink$/i.test(out) || project.inputs.some((input) => isSameFile(input, out))) {
    throw new WrongCall(`${out} is the name of a source, which is never overwritten; give another name`);
  }
  const isJson = /\.json$/i.test(out);
  if (!values.force) checkReplaceable(out, isJson ? "compiled story" : "published story");
  const { publish } = await import("../publish.js");
  const { rules, roster } = sources;
  const text = isJson ? story : await publish({ ink: story, rules, roster, title: values.title, markup: true, assets });
  replace(out, text);
  const inside = !isJson && used.length > 0 ? `, with ${used.join(", ")} inside` : "";
  tell(`Wrote ${out} (${Math.ceil(text.length / 1000)} kB)${inside}.`);
  const leftOut = [...sources.assets.keys()].filter((asset) => !used.includes(asset));
  if (!isJson && leftOut.length > 0) tell(leftOutNotice(leftOut));
}

await run().catch((error: unknown) => {
  tell(`error: ${messageOf(error)}`);
  if (error instanceof WrongCall) tell("For the options, give --help.");
  process.exitCode = error instanceof WrongCall ? 2 : 1;
});
