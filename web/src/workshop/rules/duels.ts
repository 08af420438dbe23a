import { builtInRules } from "lanista";
import { button, h, note } from "../../shell/dom.ts";
import { openDialog } from "../part.ts";
import { STARTER_RULES } from "../project/starter.ts";

export interface Duel {
  name: string;
  summary: string;
  file: string;
}

/** Offers the rule files that an author can start from. */
export function chooseDuel(title: string, signal: AbortSignal, take: (duel: Duel) => void): void {
  const starter = {
    name: "starter",
    summary: "Strike, shove or guard: the smallest to make your own.",
    file: STARTER_RULES,
  };
  // Version 1 files come last, since they have no scripts to change.
  const builtIn = builtInRules().sort((one, other) => other.version - one.version);
  const item = (duel: Duel) => {
    const choose = () => {
      dialog.close();
      take(duel);
    };
    return h("li", {}, button(duel.name, choose), note(duel.summary));
  };
  const dialog = openDialog(title, signal, h("ul", { class: "duels" }, [starter, ...builtIn].map(item)));
}
