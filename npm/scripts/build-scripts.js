// Completes dist/ once tsc has written the modules: the WebAssembly, and the scripts that have it inside.
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { notices, noticesComment } from "../../scripts/notices/text.js";
import { cratesInWebAssembly, packagesOf } from "../../scripts/notices/works.js";

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
for (const name of ["binding.js", "binding.d.ts", "workbook.js", "workbook.d.ts"])
  cpSync(path(`src/generated/${name}`), path(`dist/generated/${name}`));
for (const name of ["lanista.wasm", "lanista-workbook.wasm"])
  cpSync(path(`src/generated/${name}`), path(`dist/${name}`));

const { version, license } = JSON.parse(readFileSync(path("package.json"), "utf8"));
const packed = gzipSync(readFileSync(path("dist/lanista.wasm")), { level: 9 }).toString("base64");
const engine = cratesInWebAssembly();
const shipped = [...engine];

const common = { bundle: true, minify: true, write: false, target: "es2022" };
const define = { "import.meta.url": "location.href" };

// The worker comes first, since every other script carries it.
const worker = await build({ ...common, define, entryPoints: [path("dist/solver/worker.js")] });
const workerScript = JSON.stringify(worker.outputFiles[0].text);
writeFileSync(path("dist/solver/worker-script.js"), `export const WORKER_SCRIPT = ${workerScript};\n`);

/** One classic script, in ASCII, that can stand inside a page's own `<script>`. It ends with its licence notices. */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: [path(`dist/${entry}`)],
    metafile: true,
    define: { ...define, PACKED_WASM: JSON.stringify(packed) },
    banner: { js: `/*! Lanista ${version}, ${license}. The notices of what it includes are at the end. */` },
  });
  const packages = packagesOf(Object.keys(metafile.inputs));
  shipped.push(...packages);
  // esbuild leaves this only inside a string or a pattern, where the escape means the same.
  const text = outputFiles[0].text.replaceAll("<!--", "<\\x21--") + noticesComment([...engine, ...packages]);
  if (/<!--|<\/?script/i.test(text)) throw new Error(`${entry} has text that would end or upset a <script>`);
  return text;
}

writeFileSync(path("dist/lanista.js"), await bundle("script.js"));

const player = await bundle("player.js");
writeFileSync(path("dist/player-script.js"), `export const PLAYER_SCRIPT = ${JSON.stringify(player)};\n`);

const twine = await bundle("twine/carried.js");
writeFileSync(path("dist/twine/script.js"), `export const TWINE_SCRIPT = ${JSON.stringify(twine)};\n`);
chmodSync(path("dist/bin/lanista.js"), 0o755);

writeFileSync(path("dist/NOTICES.txt"), notices(shipped));
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(path(`../${name}`), path(`dist/${name}`));
cpSync(path("../crates/cli/story/lanista.ink"), path("dist/lanista.ink"));
const include = JSON.stringify(readFileSync(path("dist/lanista.ink"), "utf8"));
writeFileSync(path("dist/include-file.js"), `export const INCLUDE_FILE = ${include};\n`);
for (const entry of ["carried", "script", "player", "twine/carried", "solver/worker"])
  for (const end of ["js", "d.ts"]) rmSync(path(`dist/${entry}.${end}`));
