// A published story with markup, as Inky's export would show it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { compileStory } from "lanista/compile";
import { publish } from "lanista/publish";
import {
  assertAccessible,
  assertInView,
  commandLine,
  fightOn,
  html,
  launchForTests,
  openPage,
  repository,
  scratchFolder,
  serve,
} from "./browser.js";
import { picture, sound } from "./media.js";

const browser = await launchForTests();
after(() => browser.close());
const folder = scratchFolder();
const fixture = (name) => readFileSync(repository(`crates/cli/tests/fixtures/stories/${name}`), "utf8");
const assets = { "wolf.png": picture(120, 80), "wood.png": picture(8, 8), "howl.wav": sound(1), "wind.wav": sound(2) };
const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const shows = (scope, text) => scope.getByText(text).first().waitFor();
const styleOf = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property);

async function compiled(ink, more) {
  const { story, faults } = await compileStory({ main: "a.ink", files: { "a.ink": ink }, assets, ...more });
  assert.ok(story, JSON.stringify(faults));
  return story;
}

async function opened(t, files, prepare) {
  const path = join(folder, "story.html");
  writeFileSync(path, await publish({ markup: true, assets, ...files }));
  const page = await openPage(t, browser);
  await prepare?.(page);
  await page.goto(pathToFileURL(path).href);
  await page.getByRole("button", { name: "Save", exact: true }).waitFor();
  return page;
}

/** Notes the length in seconds of each sound that really starts, and whether it loops. */
const listen = (page) =>
  page.addInitScript(() => {
    const { play } = HTMLMediaElement.prototype;
    Object.assign(window, { heard: [], players: new Set() });
    HTMLMediaElement.prototype.play = async function () {
      await play.call(this);
      window.players.add(this);
      window.heard.push(`${Math.round(this.duration)}${this.loop ? " looped" : ""}`);
    };
  });
const hears = (page, wanted) => page.waitForFunction((sound) => window.heard.includes(sound), wanted);

test("the tags, the byline, the theme and the emphasis are as in Inky's export, across a reload", async (t) => {
  const fetched = new Set();
  const page = await opened(t, { ink: fixture("tags.ink.json") }, async (page) => {
    page.on("request", (request) => request.url().startsWith("blob:") || fetched.add(request.url().slice(0, 5)));
    await listen(page);
  });
  const assertFirstPage = async () => {
    assert.equal(await page.locator(".danger").innerText(), "A very large wolf.\nIt howls — visit 1.");
    assert.equal(
      await page.getByRole("img", { name: "wolf" }).evaluate((img) => img.decode().then(() => img.naturalWidth)),
      120,
    );
    assert.match(await styleOf(page.locator(".backdrop"), "backgroundImage"), /^url\("data:image\/png/);
  };
  await assertFirstPage();
  await shows(page, "by A. Writer");
  assert.equal(await styleOf(page.locator(".danger i"), "fontStyle"), "italic");
  assert.equal(await styleOf(page.locator(".story"), "colorScheme"), "dark");
  assert.ok(await page.getByRole("button", { name: "Locked door" }).isDisabled());
  await assertAccessible(page);
  await page.locator(".danger").click();
  await hears(page, "1");

  await page.keyboard.press("1");
  await hears(page, "2 looped");
  await page.reload();
  await page.getByText("It looks back.").click();
  await assertFirstPage();
  await hears(page, "2 looped");
  await press(page, "Mute");
  assert.deepEqual(await page.evaluate(() => [window.heard, [...window.players].map(({ muted }) => muted)]), [
    ["2 looped"],
    [true],
  ]);

  await press(page, "Blink");
  await shows(page, "The wood is empty.");
  assert.equal(await page.locator(".danger, .picture").count(), 0);
  await press(page, "Fight");
  assert.equal(await styleOf(page.locator("lanista-fight"), "colorScheme"), "dark");
  await fightOn(page);
  await press(page, "Continue");
  await press(page, "Play again");
  await assertFirstPage();
  assert.equal(await page.getByText(/Never seen|The end/).count(), 0);
  assert.ok(await page.evaluate(() => [...window.players].some(({ loop, paused }) => loop && paused)));
  assert.deepEqual(
    [...fetched].filter((scheme) => scheme !== "data:"),
    ["file:"],
  );
});

test("a version 2 save brings back its earlier text, its picture and its background", async (t) => {
  const page = await opened(t, { ink: fixture("tags.ink.json") });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Load")]);
  await chooser.setFiles(repository("crates/cli/tests/fixtures/stories/save-v2-inkjs.json"));
  await shows(page.locator(".page"), "It looks back.");
  assert.equal(await page.locator(".pictured .earlier :is(.picture, .danger)").count(), 2);
});

test("without the option, a story is plain text and its tags do nothing", async (t) => {
  const page = await opened(t, { ink: fixture("tags.ink.json"), markup: undefined });
  await shows(page, "A <i>very</i> <b>large</b> wolf.<br>It howls &mdash; visit 1.");
  assert.equal(await page.locator("img").or(page.getByText("A. Writer")).count(), 0);
  await press(page, "Locked door");
  await shows(page, "You got through");
  assert.equal(await page.getByText("wolf.").count(), 0);
});

test("right-to-left text runs from the right, whatever its first word", async (t) => {
  const ink = await compiled(
    "# title: הגשר\n# language: he\nTom מבקש שלושה מטבעות.\nAn English line.\n* [לשלם?] עברת.\n- -> END",
  );
  const page = await opened(t, { ink });
  const directions = ["הגשר", "מטבעות", "English", "לשלם"].map((text) => styleOf(page.getByText(text), "direction"));
  assert.deepEqual(await Promise.all(directions), ["rtl", "rtl", "ltr", "rtl"]);
  assert.equal(await page.locator("html").getAttribute("lang"), "he");
});

test("on a page with no policy of its own, nothing in a story runs, loads or covers the page", async (t) => {
  const name = "<b onclick=ran=1>Ox</b>";
  const ink = JSON.parse(
    await compiled(
      `# style: look.css
    INCLUDE lanista.ink
    HTML
    <span style="color: rgb(1, 2, 3); position: fixed; background-image: url(/stolen)" onclick="ran=1">Red</span> # CLASS: own
    <a href="javascript:ran=1">Bad</a> <a href="https:\\/\\/example.org">Good</a> <img src="wolf.png" alt="Own">
    * [<b onmouseover="ran=1">Fight</b>] -> fight("Ann", "${name}") ->
    - -> END`,
      { roster: `name,str,con,dex\nAnn,5,9,5\n${name},5,9,5`, assets: { ...assets, "look.css": new Uint8Array(1) } },
    ),
  );
  const hostile = `<script>ran=1</script><img src=/stolen onerror=ran=1><svg onload=ran=1></svg><iframe src=/stolen></iframe>
    <style>*{display:none}</style><form action=/stolen><button>Go</button></form><audio src=/stolen autoplay></audio>`;
  const css = String.raw`@import "/stolen"; .own { font-weight: 900; background: url(wolf.png) } p { --a: u\72l(/stolen);
    border-image: var(--a); cursor: URL("/stolen"), auto; list-style: image-set("/stolen" 1x) }`;
  const options = {
    ink: JSON.stringify(ink).replace("^HTML", `^${hostile.replace("\n", "")}`),
    roster: `name,str,con,dex\nAnn,5,9,5\n${name},5,9,5`,
  };

  const stdin = { contents: 'import "lanista/story"', resolveDir: repository("npm") };
  buildSync({ stdin, bundle: true, format: "esm", outfile: join(folder, "story.js") });
  writeFileSync(join(folder, "lanista.wasm"), readFileSync(new URL(import.meta.resolve("lanista/lanista.wasm"))));
  writeFileSync(
    join(folder, "own.html"),
    html('<lanista-story></lanista-story><script type="module" src="story.js"></script>'),
  );
  const page = await openPage(t, browser);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(`${await serve(t, folder)}/own.html`);
  await page.locator("lanista-story").evaluate(
    (story, [options, css, wolf]) => {
      const assets = { "look.css": new TextEncoder().encode(css), "wolf.png": new Uint8Array(wolf) };
      return story.open({ ...options, markup: true, assets });
    },
    [options, css, [...assets["wolf.png"]]],
  );

  const red = page.getByText("Red");
  assert.deepEqual(
    [await styleOf(red, "color"), await styleOf(red, "position"), await styleOf(red, "fontWeight")],
    ["rgb(1, 2, 3)", "static", "900"],
  );
  assert.match(await styleOf(page.locator(".own"), "backgroundImage"), /data:image\/png/);
  assert.equal(await page.locator(".page :is(script, svg, iframe, style, form, button, audio)").count(), 0);
  assert.deepEqual(await page.locator("a[href]").evaluateAll((links) => links.map(({ href, rel }) => [href, rel])), [
    ["https://example.org/", "noopener noreferrer"],
  ]);
  assert.match(await page.getByAltText("Own").getAttribute("src"), /^data:/);
  for (const text of ["Red", "Bad"]) await page.getByText(text).click();
  await press(page, "Fight");
  await shows(page.locator("lanista-fight"), name);
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.deepEqual(
    fetched.filter((address) => address.includes("stolen")),
    [],
  );
});

test("a link is followed once, and the reader comes back to his place", async (t) => {
  const site = await serve(t, folder);
  const away = `${site}/away.html`;
  writeFileSync(join(folder, "away.html"), html("Away"));
  const written = away.replaceAll("/", "\\/");
  const ink = await compiled(
    `Hello.\n* [Beside] One. # LINKOPEN: ${written}\n- * [Here] Two. # LINK: ${written}\n- -> END`,
  );
  const page = await opened(t, { ink });
  const [beside] = await Promise.all([page.context().waitForEvent("page"), press(page, "Beside")]);
  await beside.waitForURL(away);
  await press(page, "Here");
  await page.waitForURL(away);
  await page.goBack();
  await shows(page, "Two.");
  assert.equal(await page.getByRole("link", { name: away }).count(), 2);
});

test("a story under version 2 rules has its portraits, and passes its save to the terminal and back", async (t) => {
  const [rules, source] = [fixture("potions.toml"), `# PORTRAIT: rat = wolf.png\n${fixture("potions.ink")}`];
  const ink = await compiled(source, { rules });
  const page = await opened(t, { ink, rules });
  const move = (name) => page.locator(`[data-manoeuvre=${name}]`).click();
  await page.locator("lanista-fight").waitFor();
  assert.equal(await page.locator("lanista-fight .portrait img").count(), 1);
  await move("hit");
  await page.reload();
  await move("hit");
  await press(page, "Continue");
  await shows(page, "First: win, 7 of 10 hp, 1 potions");
  await move("drink");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  await download.saveAs(join(folder, "save.json"));
  writeFileSync(join(folder, "story.ink.json"), ink);
  writeFileSync(join(folder, "potions.toml"), rules);
  const wanted = "Second: escape in 2, 3 of 10 hp, 0 potions, 1 drunk.";
  assert.ok(commandLine(["story", folder, "--save", join(folder, "save.json")], ["run"]).includes(wanted));

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Load")]);
  await chooser.setFiles(repository("crates/cli/tests/fixtures/stories/save-v2-bladeink.json"));
  await shows(page, "You are reading the story as it was");
  await move("run");
  await press(page, "Continue");
  await shows(page, wanted);

  const [again] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Load")]);
  await again.setFiles(repository("crates/cli/tests/fixtures/stories/save-v3-bladeink.json"));
  await move("run");
  await press(page, "Continue");
  await shows(page, wanted);
});

test("on a phone, a fight and the start of the text that leads to it are both in view", async (t) => {
  const lines = (count) => Array.from({ length: count }, (_, line) => `Line ${line} of the road to the wolf.`);
  const ink = (count) => `INCLUDE lanista.ink
    ~ add_character("Ann", "5/30/10", "")
    ~ add_character("Wolf", "5/30/10", "")
    ${"Before.\n".repeat(20)}
    * [Go on]
    ${lines(count).join("\n")}
    -> fight("Ann", "Wolf") ->
    -> END`;
  const reachFight = async (count) => {
    const phone = (page) => page.setViewportSize({ width: 360, height: 740 });
    const page = await opened(t, { ink: await compiled(ink(count)) }, phone);
    await press(page, "Go on");
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const { y } = await page.getByText(lines(count)[0]).boundingBox();
    assert.ok(y >= 0 && y < 740, `with ${count} lines, the first is at ${y}`);
    return page;
  };
  await assertInView(await reachFight(1));
  const page = await reachFight(12);
  await assertInView(page);
  await page.locator("[data-manoeuvre=stab]").click();
  await page.reload();
  await assertInView(page);

  const low = await opened(t, { ink: await compiled(ink(12)) }, (page) =>
    page.setViewportSize({ width: 740, height: 330 }),
  );
  await press(low, "Go on");
  await assertInView(low);
  await press(low, "↑ Story");
  const { y } = await low.getByText(lines(12)[0]).boundingBox();
  assert.ok(y >= 0 && y < 330, `the first line is at ${y}`);
});
