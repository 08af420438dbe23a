import { checkRules, decode, type Rules, roster, rosterNotices } from "lanista";
import { checkKind } from "lanista/internal";
import { isWorkbook, type Sheet, sheets } from "lanista/workbook";
import { field, options } from "../../shell/controls.ts";
import { fill, h, noticeList, stack } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { type Drop, fileDrop } from "../../shell/files.ts";
import { problemLine } from "../../shell/messages.ts";
import type { TextFile } from "../../shell/rule-choice.ts";

/** A place for a roster, as CSV or in a workbook. `take` is always given CSV. Without `rules`, it is for Gladiators. */
export function rosterDrop(take: (file: TextFile) => void, rules: () => Rules | undefined): Drop {
  const [choice, said] = [h("div"), h("div", { class: "stack", role: "status" })];
  let inUse: string | undefined;
  let latest: Uint8Array | undefined;

  function present(name: string | undefined, notices: string[]): void {
    inUse = name;
    drop.show(name);
    fill(said, noticeList(notices));
  }

  /** It throws if the roster is not sound. */
  function use(name: string, csv: Uint8Array | string, aboutSheet: string[] = []): void {
    const text = decode(csv);
    roster(text, rules());
    present(name, [...aboutSheet, ...rosterNotices(csv, rules())]);
    take({ name, text });
  }

  function offer(name: string, candidates: Sheet[]): void {
    const problem = problemLine();
    const names = candidates.map((sheet, index) => [String(index), sheet.name] as const);
    const select = h(
      "select",
      {},
      h("option", { value: "", disabled: true, selected: true }, "Choose…"),
      options(names),
    );
    select.addEventListener("change", () => {
      const sheet = candidates[Number(select.value)];
      problem.textContent = "";
      try {
        if (sheet) use(`${name}, ${sheet.name}`, sheet.csv, sheet.notices);
      } catch (error) {
        problem.textContent = `${sheet?.name} was not used. ${explain(error)}`;
      }
    });
    fill(choice, stack(field(`${names.length} sheets of ${name} could be the cast. Which is it?`, select), problem));
    select.focus();
  }

  const drop = fileDrop("Roster", "Drop a .csv, .xlsx or .ods file here, or choose one", async (bytes, name) => {
    checkKind(bytes, name, "a roster");
    latest = bytes;
    fill(choice);
    const about = checkRules(rules() ?? "published");
    const candidates = isWorkbook(bytes) ? await sheets(bytes, about) : [];
    // Another file may have come while the reader of workbooks was on its way.
    if (latest !== bytes) return false;
    if (candidates.length > 1) offer(name, candidates);
    else use(name, candidates[0]?.csv ?? bytes, candidates[0]?.notices);
    return false;
  });

  const show = (name?: string) => {
    if (name === inUse) return;
    fill(choice);
    present(name, []);
  };
  return { element: stack(drop.element, choice, said), show };
}
