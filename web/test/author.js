/** What the tests and the benchmark do in the workshop, as an author would do it. */

export const editor = (page, name = "Rule file") => page.getByRole("textbox", { name, exact: true });

export const cell = (page, column, row) => page.getByLabel(`${column}, row ${row}`, { exact: true });

/** All that is typed in one column of the cast. */
export const column = (page, name) =>
  page.getByLabel(new RegExp(`^${name}, row`)).evaluateAll((boxes) => boxes.map(({ value }) => value));

/** The cells of one row of the cast's heat map, less their mean. */
export const heatRow = async (page, name) =>
  (
    await page
      .locator(".heat-map tbody tr", { hasText: new RegExp(`^${name}`) })
      .locator("td")
      .allInnerTexts()
  ).slice(0, -1);

export const faults = (page) => page.getByRole("group", { name: "Faults" });

/** Selects the first `text` in the editor, with its own search. Lines out of sight are not in the page. */
export async function selectText(page, name, text) {
  await editor(page, name).focus();
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find" }).fill(text);
  for (const key of ["End", "Enter", "Escape"]) await page.keyboard.press(key);
}

export async function retype(page, name, text, replacement) {
  await selectText(page, name, text);
  await page.keyboard.insertText(replacement);
}

export async function rewrite(page, name, text) {
  await editor(page, name).focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export const paste = (box, text) =>
  box.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

/** A picture that is 37 pixels wide. */
export const MAP =
  '<svg xmlns="http://www.w3.org/2000/svg" width="37" height="20"><rect width="37" height="20"/></svg>';

export const pictureWidth = (scope) =>
  scope.locator("lanista-story img").evaluate((picture) => picture.decode().then(() => picture.naturalWidth));

export const saved = (page) => page.getByText("Saved in this browser").waitFor();

export async function startFrom(page, duel) {
  await page.getByRole("button", { name: "Start from another duel" }).click();
  await page.getByRole("dialog").getByRole("button", { name: duel, exact: true }).click();
}

/** A duel of one toss, which you win with your share of the two skills. */
export const COIN = `version = 2
attributes = ["hp", "skill"]
life = "hp"
[you]
hp = 1
skill = 1
[foe]
hp = 1
skill = 1
[moves.toss]
side = "you"
does = '''
if chance(my.skill / (my.skill + their.skill)): their.hp = 0
else: my.hp = 0
'''
`;

/** As the tests' own, which a script cannot import without starting them. */
export const settled = (page) =>
  page.waitForFunction(() => document.querySelector("main h1") && !document.querySelector("[aria-busy=true]"));
