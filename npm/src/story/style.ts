import { thinkingStyle } from "../solver/thinking.js";
import { theme } from "../theme.js";

export const style = `${theme}${thinkingStyle}
.story > .thinking { position: sticky; bottom: 10px; margin-top: 12px; }
.choices:has(+ .thinking:not([hidden])) button { border-style: dashed; background: none; box-shadow: none; color: var(--muted); cursor: progress; }
.story { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; overflow-wrap: anywhere; outline: none; scroll-margin: 16px; }
header { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center; gap: 4px 16px; padding-bottom: 8px; border-bottom: 3px double var(--line); }
h2, h3, p { margin: 0; }
h2 { font-size: 1.4em; font-variant-caps: small-caps; letter-spacing: 0.06em; }
h3 { color: var(--accent); font-size: 1.2em; letter-spacing: 0.06em; text-align: center; }
.tools { display: flex; flex-wrap: wrap; gap: 6px; font-size: 0.85em; }
.tools button { padding-inline: 0.7em; }
.byline { color: var(--muted); font-style: italic; }
.page, .earlier { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75em; font-size: 1.12em; line-height: 1.55; outline: none; }
.page { scroll-margin: 4em; }
.boxed { box-sizing: border-box; max-height: var(--spare); padding-bottom: 1.2em; overflow-y: auto; scroll-margin: 6px; mask-image: linear-gradient(to top, transparent, #000 1.6em); }
.boxed .picture { max-height: calc(var(--spare) - 1.2em); }
.earlier { color: var(--muted); }
.story img { max-width: 100%; }
.picture { justify-self: center; max-height: 70vh; border-radius: 8px; object-fit: contain; }
.story a { color: var(--accent); }
.story pre { overflow-x: auto; }
.backdrop[data-theme="dark"] { color-scheme: dark; }
.backdrop[data-theme="light"] { color-scheme: light; }
.backdrop:is([data-theme="dark"], [data-theme="light"]) { color: var(--ink); }
.backdrop:is([data-theme="dark"], [data-theme="light"]) .stage > * { color-scheme: inherit; }
:host(:not([whole-page])) .backdrop:is([data-theme="dark"], [data-theme="light"]) { padding: clamp(8px, 2vw, 20px); border-radius: 12px; background-color: var(--paper); }
.backdrop.pictured { padding: clamp(6px, 3vw, 32px); border-radius: 12px; background-position: center; background-size: cover; }
.pictured .story { padding: clamp(8px, 2vw, 20px); border-radius: 8px; background: color-mix(in srgb, var(--paper) 92%, transparent); }
:host([whole-page]) .pictured { padding: 0; background-size: 0; }
:host([whole-page]) .pictured::before { content: ""; position: fixed; z-index: -1; inset: 0; background: center / cover; background-image: inherit; }
.choices { display: grid; gap: 8px; counter-reset: choice; }
.choices button { scroll-margin: 16px; }
.choices .choice { display: flex; gap: 0.7em; padding-block: 0.6em; font-size: 1.05em; text-align: start; }
.choice::before { counter-increment: choice; content: counter(choice) / ""; flex: none; color: var(--accent); font-weight: 700; }
.choice:disabled::before { counter-increment: none; content: "–" / ""; }
.end { color: var(--muted); letter-spacing: 0.3em; text-align: center; }
.caution { color: var(--muted); font-size: 0.85em; }
.notice, .fault { padding: 8px 12px; border-left: 4px solid var(--foe); border-radius: 4px; background: color-mix(in srgb, var(--foe), var(--paper) 90%); }
.fault { border-color: var(--accent); background: color-mix(in srgb, var(--accent), var(--paper) 90%); }
.story > :empty { position: absolute; padding: 0; border: 0; }
`;
