import { theme } from "../theme.js";

export const style = `${theme}
.battle {
  position: relative; container-type: inline-size; overflow: hidden; font-variant-numeric: lining-nums;
  border: 1px solid var(--line); border-radius: 12px; background: var(--paper);
}
p { margin: 0; }
.you { --side: var(--you); }
.foe { --side: var(--foe); }
.head { display: grid; grid-template-columns: 1fr auto 1fr; align-items: center; gap: 4px 12px; padding: 10px 14px; }
.head.long .goal { grid-area: 2 / 1 / auto / -1; }
.head.long .goal b { font-size: clamp(1.2em, 5.5cqw, 2.4em); }
.player { min-width: 0; overflow-wrap: anywhere; }
.player.foe { grid-area: 1 / 3; text-align: end; }
.player b { border-bottom: 3px solid transparent; color: var(--side); letter-spacing: 0.06em; text-transform: uppercase; }
.player.moving b { border-color: var(--side); }
small { display: block; color: var(--muted); font-size: 0.85em; }
.goal { text-align: center; }
.goal b { font-size: 2.8em; font-weight: 400; line-height: 1; }
.summary, .told { padding: 8px 14px; text-align: center; overflow-wrap: anywhere; }
.summary { padding-top: 0; color: var(--muted); font-size: 0.92em; }
.told { display: flex; flex-wrap: wrap; justify-content: center; align-content: center; gap: 0 0.5em; min-height: 2.5em; }
.told span { color: var(--side); }
.told .decided { flex-basis: 100%; font-size: 1.5em; }
.tray { padding: 12px 10px; border-block: 1px solid var(--line); background: var(--sand); text-align: center; user-select: none; }
.tray small { margin-bottom: 8px; color: var(--ink); }
.counters { display: grid; grid-template-columns: repeat(var(--columns, 10), minmax(0, 52px)); justify-content: center; gap: 3px; }
.counter {
  display: grid; place-items: center; aspect-ratio: 1; border: 1px solid #6d4c17; border-radius: 50%;
  background: radial-gradient(circle at 35% 30%, #f3dc96, #d2a545); box-shadow: inset 0 0 0 2px #fff4, 0 2px 1px #0004;
  color: #33210f; font-size: clamp(0.68em, 2.1cqw, 0.9em); transition: translate 0.12s;
}
.counter.reach { border-color: var(--side); box-shadow: 0 0 0 1.5px var(--side), 0 2px 1px #0004; cursor: pointer; }
.counter.chosen { background: var(--side); color: var(--paper); translate: 0 -3px; }
.counter.gone { border: 0; background: radial-gradient(circle, var(--side) 16%, #0000 19%); box-shadow: none; }
.counter.fresh { position: relative; }
.counter.fresh::after {
  position: absolute; inset: 0; border-radius: 50%; background: var(--side); opacity: 0; content: "";
  animation: take 0.5s calc(var(--beat) * 0.55s) backwards ease-in;
}
@keyframes take {
  from { background: #dfb246; opacity: 1; }
  35% { opacity: 1; scale: 1.1; }
  to { scale: 0.25; }
}
.controls { display: grid; gap: 6px; padding: 0 14px 12px; text-align: center; outline: none; }
.chooser { position: relative; outline: none; scroll-margin-block: 2em 12px; }
.typed { position: absolute; inset: auto 0 calc(100% + 4px); overflow: hidden; background: var(--paper); line-height: 1.3; white-space: pre; }
.typed b { color: var(--accent); }
.controls:empty { padding: 0; }
.hosted { display: block; padding-inline: 14px; }
.row, .over, .tools { display: flex; flex-wrap: wrap; justify-content: center; align-items: center; gap: 6px; }
.plays button { min-width: 44px; padding: 0 6px; background: color-mix(in srgb, var(--sand), var(--paper) 55%); font-size: 1.15em; font-weight: 700; }
input { width: 14em; max-width: 100%; min-height: 44px; padding: 0 10px; border: 1px solid var(--muted); border-radius: 8px; background: var(--paper); color: inherit; font: inherit; }
::slotted(*) { margin-bottom: 12px !important; }
.aside:not(:empty) { margin: 0 14px 12px; padding: 8px 12px; border-left: 4px solid var(--foe); white-space: pre-line; overflow-wrap: anywhere; }
@container (min-width: 600px) {
  .counters.many { --columns: 20; }
}
@container (max-width: 420px) {
  .player { font-size: 0.85em; }
}
`;
