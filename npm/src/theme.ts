/** What every element's style begins with. A page restyles them all by setting the `--lanista-` variables. */
export const theme = `
:host {
  --ink: var(--lanista-ink, light-dark(#2b2118, #f1e7d5));
  --muted: var(--lanista-muted, light-dark(#6a5a48, #b9a98f));
  --paper: var(--lanista-paper, light-dark(#fffaf0, #2a231c));
  --sand: var(--lanista-sand, light-dark(#ecd9b0, #463824));
  --line: var(--lanista-line, light-dark(#d5c4a3, #51442f));
  --you: var(--lanista-you, light-dark(#a63f1c, #f0966b));
  --foe: var(--lanista-foe, light-dark(#2c5871, #8dbdd8));
  --accent: var(--lanista-accent, var(--you));
  --on-accent: var(--lanista-on-accent, var(--paper));
  --font: var(--lanista-font, "Iowan Old Style", Palatino, "Palatino Linotype", Georgia, serif);
  display: block;
  color-scheme: light dark;
  color: var(--ink);
  font: 1rem/1.4 var(--font);
  text-align: start;
}
:host([hidden]), [hidden] { display: none !important; }
*, ::before, ::after { box-sizing: border-box; }
button {
  min-height: 44px;
  padding: 0.4em 1em;
  border: 1px solid color-mix(in srgb, var(--line), var(--muted) 45%);
  border-radius: 8px;
  background: var(--paper);
  color: inherit;
  font: inherit;
  cursor: pointer;
  touch-action: manipulation;
}
@media (hover: hover) {
  button:hover:enabled { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
}
button:active:enabled { translate: 0 1px; }
button:disabled { opacity: 0.5; cursor: default; }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); font-weight: 700; }
:focus-visible { outline: 3px solid var(--foe); outline-offset: 2px; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
@media (prefers-reduced-motion: reduce) {
  *, ::before, ::after { animation: none !important; transition: none !important; }
}
`;
