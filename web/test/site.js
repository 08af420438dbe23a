/** The built page on a plain file server, under a sub-path, and a Chromium to visit it. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { launch } from "../../npm/test/browser.js";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const SUB_PATH = "/school/games/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
  ".wasm": "application/wasm",
};

export async function openSite(launchBrowser = launch) {
  if (!existsSync(DIST)) throw new Error("the page has not been built: run `npm run build`");
  /** Every file that has been sent, by name. */
  const served = new Map();
  /** A test may put another release here, keep some of its files back, cut the line, have files gzipped, or stall one halfway. */
  const host = { folder: DIST, lacks: undefined, isDown: false, compresses: false, stall: undefined };
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const isHere = pathname.startsWith(SUB_PATH) && !host.lacks?.test(name);
    const body = isHere && (await readFile(join(host.folder, name)).catch(() => false));
    if (!body) return response.writeHead(404).end();
    served.set(name, body);
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.setHeader("content-type", type);
    if (host.compresses) response.setHeader("content-encoding", "gzip");
    const sent = host.compresses ? gzipSync(body) : body;
    if (!host.stall?.name.test(name)) return response.end(sent);
    response.write(sent.subarray(0, sent.length >> 1));
    await host.stall.until;
    response.end(sent.subarray(sent.length >> 1));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await launchBrowser();
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, browser, served, host, close };
}
