/** A browser's storage, as the tests look into it and fill it. */

/** The stored values of one kind, by id. */
export const storedValues = (page, kind) =>
  page.evaluate(async (kind) => {
    const done = (request) => new Promise((give) => request.addEventListener("success", () => give(request.result)));
    const database = await done(indexedDB.open("lanista"));
    const entries = database.transaction("entries").objectStore("entries");
    const all = await done(entries.getAll(IDBKeyRange.bound([kind], [kind, []])));
    database.close();
    return Object.fromEntries(all.map(({ id, value }) => [id, value]));
  }, kind);

/** Waits until a stored value of this kind has these words in it. */
export async function untilStored(page, kind, words) {
  for (let tries = 0; tries < 600; tries++) {
    if (JSON.stringify(await storedValues(page, kind)).includes(words)) return;
    await page.waitForTimeout(50);
  }
  throw new Error(`no ${kind} was stored with “${words}” in it`);
}

function refuseWhileFull() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...given) {
    if (localStorage.filler) throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
    return put.apply(this, given);
  };
}

/** Fills local storage. Until `makeRoom`, IndexedDB refuses every write too, in each tab that is or will be open. */
export async function fillStorage(page) {
  await page.evaluate(() => {
    localStorage.filler = "x";
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      // Each large piece has a key of its own, since to add to a value is to send all of it to every tab again.
      const key = size > 1024 ? `filler ${size}` : "filler";
      try {
        localStorage[key] = (localStorage[key] ?? "") + "x".repeat(size);
      } catch {}
    }
  });
  await page.context().addInitScript(refuseWhileFull);
  for (const tab of page.context().pages()) {
    await tab.waitForFunction(() => localStorage.filler);
    await tab.evaluate(refuseWhileFull);
  }
}

export const makeRoom = (page) =>
  page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith("filler")) localStorage.removeItem(key);
  });

/** From now on, no write of this page's reaches the database, as if the page were closed first. */
export const stallDatabase = (page) =>
  page.evaluate(
    () =>
      new Promise((stalled) => {
        indexedDB.open("lanista").addEventListener("success", ({ target }) => {
          const entries = target.result.transaction("entries", "readwrite").objectStore("entries");
          const spin = () => entries.count().addEventListener("success", spin);
          spin();
          stalled();
        });
      }),
  );

/** For `addInitScript`: the browser forbids every kind of storage. */
export function blockStorage() {
  const get = () => {
    throw new DOMException("Access is denied for this document.", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
}

/** Whether the browser asks before it closes this tab. If it does, the tab stays. */
export async function asksBeforeLeaving(page) {
  const asked = new Promise((answer) => {
    page.once("dialog", (dialog) => dialog.dismiss().then(() => answer(dialog.type() === "beforeunload")));
    page.once("close", () => answer(false));
  });
  await page.close({ runBeforeUnload: true });
  return asked;
}

/**
 * Fills a browser's storage from a fixture, which has the keys and values of each store of the database, with files in
 * base 64, and all of local storage. `page` must be at an address of the site that runs none of its scripts.
 */
export const restoreStorage = (page, fixture) =>
  page.evaluate(async ({ name, version, stores, local }) => {
    const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const asFiles = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, bytesOf(text)]));
    const opening = indexedDB.open(name, version);
    opening.addEventListener("upgradeneeded", () => {
      for (const [kind, entries] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(kind);
        for (const [key, value] of entries) store.put(kind === "files" ? asFiles(value) : value, key);
      }
    });
    await new Promise((opened) => opening.addEventListener("success", opened));
    opening.result.close();
    Object.assign(localStorage, local);
  }, JSON.parse(fixture));
