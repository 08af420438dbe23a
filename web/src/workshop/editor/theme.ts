import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tint = (colour: string, share: number) => `color-mix(in srgb, var(${colour}) ${share}%, transparent)`;
const raised = { background: "var(--lanista-paper)", color: "inherit", border: "1px solid var(--edge)" };

const frame = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--editor-size)", background: "var(--lanista-paper)" },
  "&.cm-focused": { outline: "none" },
  "&.cm-focused .cm-gutters": { boxShadow: "inset 3px 0 var(--lanista-foe)" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "0.6rem 0", caretColor: "var(--lanista-ink)" },
  ".cm-line": { padding: "0 0.7rem" },
  ".cm-gutters": { background: "var(--ground)", color: "var(--lanista-muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.4rem", padding: "0 0.5rem" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: tint("--lanista-sand", 30) },
  ".cm-tooltip": { ...raised, borderRadius: "6px", boxShadow: "var(--shadow)", maxWidth: "min(28rem, 90vw)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.15rem 0.5rem" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--lanista-accent)",
    color: "var(--lanista-on-accent)",
  },
  ".cm-completionDetail, .cm-completionInfo, .cm-diagnostic": { fontFamily: "var(--lanista-font)" },
  ".cm-lintRange-error": { background: tint("--lanista-accent", 14), textDecoration: "underline wavy #d11" },
  ".chances": { padding: "0.5rem 0.7rem", fontFamily: "var(--lanista-font)" },
  ".chances p": { margin: "0" },
  ".chances code": { fontFamily: "var(--mono)", fontWeight: "700" },
  ".chances > div": { width: "fit-content", marginTop: "0.5rem" },
  ".chances svg": { display: "block", fill: "var(--lanista-accent)" },
  ".chances .ends": { display: "flex", justifyContent: "space-between", color: "var(--lanista-muted)" },
  ".cm-panels": { background: "var(--ground)", color: "inherit" },
  ".cm-textfield, .cm-button": { ...raised, borderRadius: "4px", fontSize: "inherit" },
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-searchMatch": { background: tint("--lanista-foe", 25) },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--lanista-muted)", fontStyle: "italic" },
  { tag: tags.heading, color: "var(--lanista-accent)", fontWeight: "700" },
  { tag: tags.keyword, color: "var(--lanista-accent)" },
  { tag: tags.propertyName, color: "var(--lanista-foe)" },
  { tag: tags.link, color: "var(--lanista-foe)", fontWeight: "700" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--editor-number)" },
  { tag: tags.atom, color: "var(--editor-number)", fontWeight: "700" },
  { tag: tags.meta, color: "var(--lanista-muted)" },
]);

/** The page's own colours, light or dark. */
export const theme = [frame, syntaxHighlighting(colours)];
