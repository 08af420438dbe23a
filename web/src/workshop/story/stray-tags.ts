import { builtInRules } from "lanista";
import type { Listed } from "../editor/fault-list.ts";
import type { Draft } from "../project/draft.ts";
import { MAIN, SOURCE_NAMES } from "../project/project.ts";
import { tagIn, withoutTags } from "../project/tags.ts";

const USED = { rules: "the rules under Rules", roster: "the characters under Cast" };

/** A warning for each tag that names other rules, or another cast, than the project's own. */
export function strayTags(draft: Draft): Omit<Listed, "place">[] {
  const { rules, ink } = draft.project;
  return (["rules", "roster"] as const).flatMap((kind) => {
    const tag = tagIn(ink[MAIN] ?? "", kind);
    const builtIn = kind === "rules" ? builtInRules().find(({ name }) => name === tag?.value) : undefined;
    if (!tag || tag.value === SOURCE_NAMES[kind] || builtIn?.file === rules) return [];
    const untagged = () => ({ ...draft.project.ink, [MAIN]: withoutTags(draft.project.ink[MAIN] ?? "", kind) });
    const mends = [{ label: "Remove the tag", act: () => draft.edit({ ink: untagged() }) }];
    if (builtIn) {
      const label = `Started from ${builtIn.name}`;
      const act = () => draft.edit({ rules: builtIn.file, ink: untagged() }, { label });
      mends.unshift({ label: `Use ${builtIn.name}`, act });
    }
    const text = `The game uses ${USED[kind]}, and not \`${tag.value}\`.`;
    return [{ severity: "warning", line: tag.line, text, mends }];
  });
}
