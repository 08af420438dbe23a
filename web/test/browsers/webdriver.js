/** Drives Firefox and WebKit as the system has them, over plain WebDriver. Playwright needs its own builds of them. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { scratchFolder } from "../../../npm/test/browser.js";

const PATIENCE_MS = 90_000;
/** With no look-ups, Firefox cannot call home. */
const FIREFOX_SETTINGS = { "ui.prefersReducedMotion": 1, "network.dns.disabled": true };

export const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    capabilities: { "moz:firefoxOptions": { args: ["-headless"], prefs: FIREFOX_SETTINGS } },
  },
  WebKit: { driver: "WebKitWebDriver", capabilities: {} },
};

/** Tries until `attempt` gives something. A page that is being redrawn may make it throw meanwhile. */
export async function until(wanted, attempt) {
  let cause;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await pause(100)) {
    try {
      const found = await attempt();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`gave up waiting for ${wanted}`, { cause });
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function call(method, address, body) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const headers = { "content-type": "application/json" };
  const response = await fetch(address, { method, headers, body: JSON.stringify(body), signal });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Runs in the page: the first visible match that has this text, in shadow trees too. */
function search(selector, text) {
  const all = (root) =>
    [...root.querySelectorAll("*")].flatMap((part) => [part, ...(part.shadowRoot ? all(part.shadowRoot) : [])]);
  const fits = (part) => part.matches(selector) && part.checkVisibility() && part.textContent.includes(text);
  return all(document).find(fits) ?? null;
}

/** A window with storage of its own. */
export async function openWindow({ driver, capabilities }) {
  const [port, home] = [await freePort(), scratchFolder()];
  const env = { ...process.env, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const child = spawn(driver, [`--port=${port}`], { env, stdio: "ignore" });
  process.on("exit", () => child.kill());
  child.unref();
  await once(child, "spawn");
  const root = `http://127.0.0.1:${port}`;
  await until(driver, () => call("GET", `${root}/status`));
  const session = await call("POST", `${root}/session`, { capabilities: { alwaysMatch: capabilities } });
  const send = (path, body = {}) => call("POST", `${root}/session/${session.sessionId}/${path}`, body);

  const run = (routine, ...args) => send("execute/sync", { script: `return (${routine})(...arguments)`, args });
  const look = (selector, text = "") => run(search, selector, text);
  const find = (selector, text = "") => until(`${selector} ${text}`, () => look(selector, text));
  const clickIfShown = async (selector, text = "") => {
    const control = await look(selector, text);
    if (control) await send(`element/${Object.values(control)[0]}/click`);
    return control;
  };
  return {
    version: session.capabilities.browserVersion,
    look,
    find,
    goTo: (url) => send("url", { url }),
    reload: () => send("refresh"),
    textOf: async (selector) => run((part) => part.textContent, await find(selector)),
    clickIfShown,
    /** A click of the mouse, once nothing covers the control. */
    click: (selector, text = "") => until(`a click on ${selector} ${text}`, () => clickIfShown(selector, text)),
    close: () => call("DELETE", `${root}/session/${session.sessionId}`).finally(() => child.kill()),
  };
}
