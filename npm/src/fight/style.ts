import { thinkingStyle } from "../solver/thinking.js";
import { theme } from "../theme.js";
import { figureStyle } from "./figures/style.js";

const frame = `
.fight {
  position: relative; container: fight / inline-size; overflow: clip;
  border: 1px solid var(--line); border-radius: 12px; background: var(--paper);
}
.screen { display: flex; flex-direction: column; max-height: var(--lanista-height, var(--room, 100svh)); overflow: hidden auto; scroll-margin: 5px; }
p { margin: 0; }
.you { --side: var(--you); }
.foe { --side: var(--foe); }
.notices, .error { padding: 8px 14px; overflow-wrap: anywhere; }
.notices { color: var(--muted); font-size: 0.85em; }
/* The sign lies over the picture, so that no button moves from under the finger. */
.fight > .thinking { margin: 14px; }
.screen:not([hidden]) + .thinking { position: absolute; top: 32%; left: 50%; width: min(26em, 100% - 20px); margin: 0; translate: -50% -50%; box-shadow: 0 3px 14px #0005; }
.fight:has(> .thinking:not([hidden])) .controls button { border-style: dashed; background: none; box-shadow: none; color: var(--muted); cursor: progress; }
.hint .thinking:not([hidden]) ~ .pending { display: none; }
.hint .thinking { padding: 0; border: 0; background: none; }
.error { border-left: 4px solid var(--accent); }
:is(.notices, .error, .exchange, .intro, .ending, .counters, .figures, .dice, .strip, .log, .row, small):empty { display: none; }`;

const plates = `
.plates { display: grid; grid-template-columns: 1fr 1fr; column-gap: clamp(14px, 6cqw, 48px); padding: 12px 14px 10px; }
/* The plates share their rows, so the bars stay level when one name takes two lines. */
.plate { display: grid; grid-row: span 4; grid-template: subgrid / minmax(0, 1fr) auto; min-width: 0; }
.plate.foe { direction: rtl; }
.plate.foe > * { direction: ltr; text-align: end; }
.name { align-self: end; color: var(--side); font-weight: 700; letter-spacing: 0.08em; overflow-wrap: anywhere; }
.bar, .figures, .counters { grid-column: 1 / -1; }
.left { align-self: end; padding-inline: 6px; font-weight: 700; font-variant-numeric: lining-nums tabular-nums; }
.bar { display: flex; height: 12px; margin: 3px 0 5px; overflow: hidden; border: 1px solid var(--side); border-radius: 3px; }
.blood { background: var(--side); transition: width 0.4s 0.3s; forced-color-adjust: none; }
.figures, .strip, .counters { color: var(--muted); font: 0.72em/1.45 system-ui, sans-serif; letter-spacing: 0.03em; overflow-wrap: anywhere; }
.figures b, .strip b { color: var(--ink); font-size: 1.12em; }
.figures div { display: flex; flex-wrap: wrap; column-gap: 0.9em; }
.badge { margin-bottom: 1px; padding: 0 5px; border-radius: 3px; background: color-mix(in srgb, var(--side), var(--paper) 84%); color: var(--ink); font-weight: 700; }
.figures div:has(.badge) { column-gap: 3px; }
.foe .bar { flex-direction: row-reverse; }
.foe .figures div, .foe .counters { justify-content: end; }
.counters { display: flex; grid-row: 4; flex-wrap: wrap; align-items: start; gap: 3px 5px; padding-top: 4px; }
.counter { position: relative; display: flex; align-items: center; gap: 3px; padding: 2px 9px; border: 1px solid var(--line); border-radius: 1em; font-weight: 700; }
.counter.lit { border-color: var(--side); background: var(--side); color: var(--paper); }
.counter i { flex: none; width: 0.8em; height: 0.8em; border: 1.5px solid; border-radius: 50%; }
.counter i.on { background: currentColor; forced-color-adjust: none; }
.counter.changed { animation: pulse 0.5s 0.3s; }
@keyframes pulse { 40% { scale: 1.18; } }
.strip { display: flex; flex: none; flex-wrap: wrap; justify-content: center; gap: 0 4cqw; padding: 5px 6px; border-block: 1px solid var(--line); }
.range { display: flex; align-items: center; gap: 3px; }
.range span { margin-right: 4px; }
.range i { width: 14px; height: 6px; border: 1px solid var(--muted); border-radius: 2px; }
.range i.on { background: var(--muted); }`;

// Only the stage gives way when height is short: first its picture, and then its log.
const stage = `
.stage { display: flex; flex: 0 1 min(25em, 11em + 50cqw); flex-direction: column; min-height: 6.5em; overflow: hidden; }
.stage:has(.arena[hidden]) { flex-basis: 15em; }
.scene { position: relative; flex: 1 1 0; min-height: 0; overflow: hidden; container: scene / size; }
.scene:has(.arena[hidden]) { flex: 0 100 5em; background: color-mix(in srgb, var(--sand), var(--paper) 40%); }
.scene:has(.arena[hidden] + :empty), .stage:has(.aside:not([hidden])) .intro { display: none; }
.scene:has(.arena[hidden]) ~ .log { flex-grow: 1; }
@container scene (max-height: 44px) { .arena svg { display: none; } }
.intro { flex: none; padding: 7px 14px; background: var(--foe); color: var(--paper); font-size: 0.92em; font-style: italic; line-height: 1.3; text-align: center; overflow-wrap: anywhere; }
.intro b { margin-right: 0.4em; font-style: normal; letter-spacing: 0.1em; }
.triumph .intro { background: #f2c230; color: #2b2118; }
.exchange {
  display: grid; flex: none; grid-template-columns: auto 1fr auto; align-items: center; padding: 3px 8px; font-size: 0.92em; font-weight: 700; line-height: 1.25; text-align: center;
  background: color-mix(in srgb, var(--side, var(--muted)), var(--paper) 86%); overflow-wrap: anywhere;
}
.exchange.you { box-shadow: inset 5px 0 var(--side); }
.exchange.foe { box-shadow: inset -5px 0 var(--side); }
.exchange b:not(:empty) { padding-inline: 0.5em; border-radius: 1em; background: #b3170b; color: #fff; font-family: system-ui, sans-serif; white-space: nowrap; }
.run-over :is(.strip, .log), .stall :is(.plates, .scene, .exchange, .strip, .log) { display: none; }
.stall .stage { flex: 0 1 auto; min-height: 0; }
.stall .intro { padding-block: 12px; font-style: normal; }
.ware { align-self: center; width: 100%; height: clamp(4em, 20svh, 12em); overflow: visible; }
.dice { position: absolute; inset: 0; display: flex; justify-content: space-between; gap: 12px; padding: 6px 10px; font-size: clamp(10px, min(3.2cqw, 24cqh), 16px); }
.dice > * { display: flex; flex-wrap: wrap; align-content: start; gap: 0.3em 0.7em; }
.dice > .foe { justify-content: end; }
[hidden] + .dice { justify-content: center; align-items: center; font-size: min(18px, 4.4cqw, 27cqh); }
.roll { display: flex; flex-wrap: wrap; gap: 0.15em; }
.fresh .roll { animation: tumble 0.35s calc(var(--order) * 0.16s) backwards ease-out; }
@keyframes tumble { from { opacity: 0; translate: 0 -1.5em; rotate: -70deg; } }
.die {
  display: grid; place-content: center; min-width: 2.5em; height: 2.5em; padding-inline: 0.2em; border: 2px solid var(--side); border-radius: 0.45em;
  background: var(--paper); box-shadow: 0 2px 2px #0003; font-family: system-ui, sans-serif; line-height: 1; text-align: center;
}
.dropped { border-style: dashed; box-shadow: none; opacity: 0.45; }
.die b { font-size: 1.15em; }
.die small { color: var(--muted); font-size: 0.62em; }
.spotted { grid: repeat(3, 0.44em) / repeat(3, 0.44em); gap: 0.12em; }
.spotted .on { border-radius: 50%; background: var(--side); forced-color-adjust: none; }
.aside {
  flex: 0 1 auto; min-height: 2.4em; padding: 8px 12px; overflow: auto; border-top: 1px solid var(--line); border-left: 4px solid var(--foe);
  background: color-mix(in srgb, var(--foe), var(--paper) 90%); font-size: 0.92em; outline-offset: -3px; overflow-wrap: anywhere; scrollbar-width: thin;
}
.aside:not([hidden]) ~ .log { flex-shrink: 1000; height: var(--needs); min-height: min(var(--needs), 3.3em); }
.rules:not(:empty) ~ * { display: none; }
.hint { white-space: pre-line; }
.aside pre { margin: 8px 0 0; overflow: auto; font-size: 0.85em; }
.rules p + p, .rules dl { margin: 8px 0 0; }
.rules dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: 2px 12px; }
.rules dt { font-weight: 700; }
.rules dd { margin: 0; }
.log {
  position: relative; flex: 0 1 auto; height: max(var(--needs, 0px), min(6.6em, 11svh)); min-height: 2em; padding: 0 14px; overflow: auto;
  font-size: 0.88em; overflow-wrap: anywhere; outline-offset: -3px; scrollbar-width: thin;
}
.log:not(:focus-visible) { mask-image: linear-gradient(transparent, #000 8px); }
.log p { padding: 7px 0 5px; color: var(--muted); }
.log p + p { border-top: 1px dotted var(--line); }
.log p:last-child { color: var(--ink); }
.log span { white-space: pre-line; }
.log p:last-child .said { color: var(--side); font-weight: 700; }
.log :is(.summary, .gear) { display: block; }
.log .gear { color: var(--foe); font-weight: 700; }
.log span:not(.summary) + span:not(.gear)::before { content: " · " / ""; color: var(--accent); font-weight: 700; }`;

const controls = `
.controls { display: flex; flex-wrap: wrap; gap: 8px; padding: 10px 14px 12px; border-top: 1px solid var(--line); outline: none; }
.controls > * { flex: 1 1 100%; min-width: 0; }
/* A lone button for the rules stands beside the moves, if there is room. */
.controls > :is(.manoeuvres, .rewards) { flex: 1000 1 40em; }
.controls > .extras { flex-basis: auto; }
.controls:empty { padding: 0; border: 0; }
.manoeuvres, .rewards { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); gap: 8px; }
.few { --columns: 2; }
.many, .manoeuvres[data-moves="3"] { --columns: 3; }
[data-moves="1"] { --columns: 1; }
/* Pairs stand one above the other, as Gladiators' blows, dodges and steps do. */
[data-moves="6"], [data-moves="7"] { grid-template-rows: auto auto; grid-auto-flow: column; }
/* A seventh may be a reward, and must not shuffle the six that the hand has learnt. */
[data-moves="7"] > :last-child { grid-area: 3 / 1 / auto / -1; }
:is(.manoeuvres, .rewards) button { min-height: 52px; padding: 4px; background: color-mix(in srgb, var(--sand), var(--paper) 55%); font-weight: 700; letter-spacing: 0.04em; line-height: 1.25; overflow-wrap: anywhere; }
:is(.manoeuvres, .rewards) small:not(:empty) { display: block; color: var(--muted); font: 0.68em/1.3 system-ui, sans-serif; letter-spacing: 0.01em; }
:is(.manoeuvres, .rewards) [aria-disabled=true] { border-style: dashed; background: none; box-shadow: none; color: var(--muted); font-weight: 400; cursor: default; }
.manoeuvres small.effect:not(:empty) { display: none; }
.manoeuvres small:is(.theirs, .risk):not(:empty) { color: var(--foe); }
button.advised { border-color: var(--accent); box-shadow: 0 0 0 2px var(--accent); }
.prompt { color: var(--accent); font-weight: 700; letter-spacing: 0.12em; text-align: center; }
.rewards.few { grid-template-columns: repeat(auto-fit, minmax(6em, 1fr)); }
.rewards button { display: flex; flex-direction: column; gap: 3px; padding: 8px 6px; }
.rewards button:not([aria-disabled]) { border-top: 4px solid var(--accent); }
.rewards small.help:not(:empty) { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 5; }
.rewards.many small.help:not(:empty) { -webkit-line-clamp: 3; }
.rewards small.gain:not(:empty) { margin-top: auto; color: var(--accent); font-weight: 700; }
u { text-decoration-color: color-mix(in srgb, currentColor 50%, transparent); text-underline-offset: 3px; }
kbd { margin-left: 0.4em; padding: 0 0.3em; border: 1px solid var(--muted); border-radius: 3px; font-size: 0.7em; font-weight: 400; text-transform: uppercase; vertical-align: 0.15em; }
.row, .over { display: flex; flex-wrap: wrap; justify-content: center; align-items: center; gap: 8px 12px; }
.warning { flex-basis: 100%; text-align: center; }
.row button { min-width: 5.5em; }
.extras { justify-content: start; gap: 4px 8px; font-size: 0.85em; outline: none; }
.yield, :not(.yield) + .ask-rules { margin-left: auto; }
.ask-rules[aria-expanded=true] { border-color: var(--foe); background: color-mix(in srgb, var(--foe), var(--paper) 90%); }
.over::slotted(*) { margin-bottom: 12px !important; }
.ending { margin-bottom: 10px; padding: 10px 14px; border-block: 1px solid var(--line); background: var(--sand); font-weight: 700; text-align: center; overflow-wrap: anywhere; }
.training { display: grid; gap: 4px; max-width: 26em; margin: auto; }
.training > button { padding-inline: 0.4em; font-size: 0.85em; }
.attribute { display: grid; grid-template-columns: 1fr auto 96px; align-items: center; gap: 12px; }
.attribute output { white-space: nowrap; }
.attribute button { width: 44px; margin-left: 4px; padding: 0; font-size: 1.2em; }
.attribute [aria-disabled=true] { opacity: 0.4; cursor: default; }`;

const sizes = `
@media (min-height: 461px) {
  @container fight (min-width: 620px) {
    .manoeuvres.few { grid: auto / auto-flow minmax(0, 1fr); }
    .manoeuvres.many { grid: auto-flow auto / repeat(auto-fit, minmax(15%, 1fr)); }
    .manoeuvres[data-moves="7"] { grid-template-columns: repeat(7, minmax(0, 1fr)); }
    [data-moves="7"] > :last-child { grid-area: auto; }
    .rewards.many { --columns: 4; }
    .manoeuvres.many button { font-size: min(1em, 2.28cqw); }
    .few small.brief:not(:empty) { display: none; }
    .few small.effect:not(:empty) { display: block; }
  }
}
@container fight (max-width: 460px) {
  .plates { column-gap: 12px; padding: 8px 10px 6px; }
  .name { grid-column: 1 / -1; font-size: 0.9em; line-height: 1.2; letter-spacing: 0; }
  .bar { grid-area: 2 / 1; align-self: center; margin-block: 4px; }
  .left { grid-area: 2 / 2; color: var(--side); font-size: 0.9em; }
  .left:empty { padding: 0; }
  .figures, .strip, .counters { font-size: 0.64em; letter-spacing: 0; }
  .figures div { column-gap: 0.4em; }
  .counters { column-gap: 3px; }
  .counter { gap: 2px; padding-inline: 4px; }
  .row > p { flex-basis: 100%; text-align: center; }
  .rewards.few small.help:not(:empty) { -webkit-line-clamp: 7; }
  .attribute { column-gap: 6px; font-size: 0.92em; }
  .range i { width: 9px; }
  .intro { padding-block: 4px; }
  .exchange { font-size: 0.8em; }
  .intro b { display: none; }
  .strip { padding-block: 2px; }
  /* The exchange has the moves and the wounds, so the log needs room only for the reason. */
  .exchange:not(:empty) ~ .log { height: var(--needs); }
  .exchange:not(:empty) ~ .log p:last-child:has(.said) :is(.moved, .wounded) { display: none; }
  .exchange:not(:empty) ~ .log p:last-child:has(.said) :is(.moved, .wounded) + span::before { content: " "; }
  .log:has(.gear:last-child):not(:has(p + p)) { height: var(--needs); }
  .log .gear { font-weight: 400; }
  [data-moves="7"] > :last-child small:not(:empty, .effect) { display: inline; margin-left: 0.6em; }
  .run-over .ending { display: none; }
  .run-over .over { padding-top: 10px; }
  .intro, .log, .aside { padding-inline: 10px; font-size: 0.82em; line-height: 1.3; }
  .controls { gap: 6px; padding: 8px 10px; }
  .manoeuvres, .rewards { gap: 6px; }
  :is(.manoeuvres, .rewards) button { min-height: 44px; padding-inline: 2px; letter-spacing: 0; }
  :is(.manoeuvres, .rewards) span { font-size: 0.88em; }
  .row button { min-width: 4.5em; padding-inline: 0.6em; }
  .rewards.many small.help:not(:empty) + small.gain { display: none; }
}
/* A phone on its side, or a small frame: the buttons stand beside the stage. */
@media (max-height: 460px) {
  @container fight (min-width: 461px) {
    .screen { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr); height: 27em; }
    .plates { grid-column: 1 / -1; column-gap: 20px; padding: 4px 10px; border-bottom: 1px solid var(--line); }
    .plate { grid-template-columns: fit-content(55%) minmax(0, 1fr) auto; column-gap: 6px; }
    .name, .left { grid-row: 1; align-self: center; padding: 0; font-size: 0.88em; letter-spacing: 0.02em; }
    .name { grid-column: 1; }
    .left { grid-column: 3; }
    .bar { grid-area: 1 / 2; align-self: center; margin: 0; }
    .figures, .strip, .counters { font-size: 0.66em; letter-spacing: 0; }
    .figures { display: flex; flex-wrap: wrap; column-gap: 0.7em; }
    .figures div { column-gap: 0.7em; }
    .foe .figures { justify-content: end; }
    .counters { padding-top: 1px; }
    .counter { padding-block: 0; }
    .stage { min-height: 0; }
    .screen:has(.controls[hidden]) .stage { grid-column: 1 / -1; }
    .strip { padding-block: 1px; }
    .screen.stall { display: flex; height: auto; }
    .intro, .exchange, .log, .aside { padding-inline: 8px; font-size: 0.78em; line-height: 1.25; }
    .intro { padding-block: 3px; }
    .deck { display: grid; align-content: safe center; overflow: auto; border-left: 1px solid var(--line); }
    .controls { gap: 5px; padding: 5px 8px; border: 0; }
    .manoeuvres, .rewards { gap: 4px; }
    :is(.manoeuvres, .rewards) button { min-height: 44px; padding: 2px; letter-spacing: 0; }
    :is(.manoeuvres, .rewards) span { font-size: 0.82em; }
    .screen:has(.many) { grid-template-columns: minmax(0, 9fr) minmax(0, 11fr); }
    .screen:has(.many > :nth-child(10)) { grid-template-columns: minmax(0, 1fr) minmax(0, 2fr); }
    .many:has(> :nth-child(10)) { --columns: 4; }
    .many:has(> :nth-child(10)) small:not(:empty) { font-size: 0.62em; line-height: 1.1; }
    .rewards.few { grid-template-columns: repeat(auto-fit, minmax(5.4em, 1fr)); }
    .rewards.many small.help:not(:empty) + small.gain { display: none; }
    .row button { min-width: 4.5em; padding-inline: 0.6em; }
    .training { font-size: 0.9em; }
  }
}`;

export const style = [theme, thinkingStyle, figureStyle, frame, plates, stage, controls, sizes].join("\n");
