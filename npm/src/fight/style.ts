import { theme } from "../theme.js";
import { POSE_STYLE } from "./drawing.js";

const drawing = `
.arena svg { display: block; width: 100%; max-height: min(290px, 36vh); min-height: 140px; overflow: visible; }
.arena { overflow: hidden; --outline: light-dark(#33210f, #17110b); --stone: color-mix(in srgb, var(--sand), var(--paper) 55%); }
.wall { fill: var(--stone); }
.floor { fill: var(--sand); }
.arch { fill: color-mix(in srgb, var(--stone), light-dark(#7a5528, #000) 20%); }
.crowd { fill: color-mix(in srgb, var(--stone), var(--muted) 42%); }
.course { fill: none; stroke: color-mix(in srgb, var(--line), var(--stone) 25%); stroke-width: 1.3; }
.shadow { fill: #0002; }
.place { transition: translate 0.4s 0.1s ease-in-out; }
.foe .facing { scale: -1 1; }
.fighter { stroke: var(--outline); stroke-width: 1.2; stroke-linejoin: round; }
.fighter g { transition: rotate 0.18s ease-out, translate 0.18s ease-out; }
[data-pose=fallen] g, [data-pose=victor] g, [data-pose=yielded] g { transition-duration: 0.55s; }
[data-pose=yielded] .shield-hand > *, [data-pose=yielded] .steel { visibility: hidden; }
.skin { fill: #dba670; }
.foe .skin { fill: #b37c4c; }
.cloth { fill: var(--side); }
.bronze { fill: #dfb246; }
.steel { fill: #e9edf0; }
.strap { fill: none; stroke-width: 1.6; }
.device { fill: none; stroke: light-dark(#f3d88a, #3a2a18); }
.wound {
  opacity: 0; fill: var(--ink); stroke: var(--paper); stroke-width: 4; paint-order: stroke;
  font-size: 24px; font-weight: 700; text-anchor: middle;
}
${POSE_STYLE}`;

export const style = `${theme}${drawing}
.fight {
  position: relative; container-type: inline-size; overflow: hidden;
  border: 1px solid var(--line); border-radius: 12px; background: var(--paper);
}
p { margin: 0; }
.you { --side: var(--you); }
.foe { --side: var(--foe); }
.plates { display: grid; grid-template-columns: 1fr 1fr; column-gap: clamp(14px, 6cqw, 48px); padding: 12px 14px 10px; }
/* The plates share their rows, so the bars stay level when one name takes two lines. */
.plate { display: grid; grid-row: span 3; grid-template: subgrid / minmax(0, 1fr) auto; min-width: 0; }
.plate.foe { direction: rtl; }
.plate.foe > * { direction: ltr; text-align: end; }
.name { align-self: end; color: var(--side); font-weight: 700; letter-spacing: 0.08em; overflow-wrap: anywhere; }
.bar, .figures { grid-column: 1 / -1; }
.left { align-self: end; padding-inline: 6px; font-weight: 700; font-variant-numeric: lining-nums tabular-nums; }
.bar { display: flex; height: 12px; margin: 3px 0 5px; overflow: hidden; border: 1px solid var(--side); border-radius: 3px; }
.blood { background: var(--side); transition: width 0.4s 0.3s; forced-color-adjust: none; }
.figures, .strip { color: var(--muted); font: 0.72em/1.45 system-ui, sans-serif; letter-spacing: 0.03em; overflow-wrap: anywhere; }
.figures b, .strip b { color: var(--ink); font-size: 1.12em; }
.figures div { display: flex; flex-wrap: wrap; column-gap: 0.9em; }
.foe .bar { flex-direction: row-reverse; }
.foe .figures div { justify-content: end; }
.strip { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 4cqw; padding: 5px 6px; border-block: 1px solid var(--line); }
.range { display: flex; align-items: center; gap: 3px; }
.range span { margin-right: 4px; }
.range i { width: 14px; height: 6px; border: 1px solid var(--muted); border-radius: 2px; }
.range i.on { background: var(--muted); }
.notices, .error { padding: 8px 14px; overflow-wrap: anywhere; }
.notices { color: var(--muted); font-size: 0.85em; }
.error { border-left: 4px solid var(--accent); }
.notices:empty, .error:empty { display: none; }
.log { position: relative; height: 7.6em; padding: 0 14px; overflow: auto; overflow-wrap: anywhere; font-size: 0.88em; outline-offset: -3px; scrollbar-width: thin; }
.log:not(:focus-visible) { mask-image: linear-gradient(transparent, #000 8px); }
.log p { padding: 7px 0 5px; color: var(--muted); }
.log p + p { border-top: 1px dotted var(--line); }
.log p:last-child { color: var(--ink); }
.log span { white-space: pre-line; }
.log span + span::before { content: " · " / ""; color: var(--accent); font-weight: 700; }
.controls { display: grid; gap: 8px; padding: 10px 14px 12px; border-top: 1px solid var(--line); outline: none; }
.controls:empty { padding: 0; border: 0; }
.manoeuvres { display: grid; grid: auto auto / repeat(3, minmax(0, 1fr)); grid-auto-flow: column; gap: 8px; }
.manoeuvres button { min-height: 52px; padding: 4px 2px; background: color-mix(in srgb, var(--sand), var(--paper) 55%); font-weight: 700; letter-spacing: 0.04em; overflow-wrap: anywhere; }
.manoeuvres small { display: block; color: var(--muted); font: 0.68em/1.3 system-ui, sans-serif; }
.manoeuvres .advised { border-color: var(--accent); box-shadow: 0 0 0 2px var(--accent); }
u { text-decoration-color: color-mix(in srgb, currentColor 50%, transparent); text-underline-offset: 3px; }
.row, .over { display: flex; flex-wrap: wrap; justify-content: center; align-items: center; gap: 8px 12px; }
.row:empty { display: none; }
.warning { flex-basis: 100%; text-align: center; }
.row button { min-width: 5.5em; }
.extras { justify-content: space-between; font-size: 0.85em; }
::slotted(*) { margin-bottom: 12px !important; }
.training { display: grid; gap: 6px; width: min(100%, 24em); margin: auto; }
.attribute { display: grid; grid-template-columns: 1fr auto 96px; align-items: center; gap: 12px; min-height: 44px; }
.attribute button { width: 44px; margin-left: 4px; padding: 0; font-size: 1.2em; }
[aria-disabled=true] { opacity: 0.4; cursor: default; }
.hint:not(:empty) { margin: 0 14px 12px; padding: 8px 12px; border-left: 4px solid var(--foe); border-radius: 4px; background: color-mix(in srgb, var(--foe), var(--paper) 90%); }
.hint pre { margin: 8px 0 0; overflow: auto; font-size: 0.8em; }
@container (min-width: 620px) {
  .manoeuvres { grid: auto / repeat(6, minmax(0, 1fr)); }
  .log { height: 6.6em; }
}
@container (max-width: 460px) {
  .plates { column-gap: 12px; padding: 8px 10px; }
  .name { grid-column: 1 / -1; line-height: 1.2; letter-spacing: 0.02em; }
  .bar { grid-area: 2 / 1; align-self: center; margin-block: 4px; }
  .left { grid-area: 2 / 2; color: var(--side); font-size: 0.9em; }
  .left:empty { padding: 0; }
  .figures, .strip { font-size: 0.64em; letter-spacing: 0; }
  .figures div { column-gap: 0.5em; }
  .figures div:last-child span:nth-child(3) { flex: 100%; }
  .manoeuvres span { font-size: 0.92em; }
  .range i { width: 9px; }
}
`;
