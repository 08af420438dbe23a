import { BEAST_POSE_STYLE } from "./beasts.js";
import { HUMAN_POSE_STYLE } from "./skeleton.js";

export const figureStyle = `
.arena, .ware { --outline: light-dark(#33210f, #17110b); }
.arena { position: absolute; inset: 0; overflow: hidden; background: var(--stone); --stone: color-mix(in srgb, var(--sand), var(--paper) 55%); }
.arena svg { display: block; width: 100%; height: 100%; overflow: visible; }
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
.cloth { fill: var(--cloth, var(--side)); }
.small { scale: 0.86; }
.large { scale: 1.14; }
.green { --cloth: #4d8a48; }
.purple { --cloth: #7d4a9e; }
.black { --cloth: #474450; }
.white { --cloth: #f3efe4; }
.red { --cloth: #b3202a; }
.gold { --cloth: #f2c230; }
.hair { fill: #4a2c17; }
.straw { fill: #e0c478; }
.leaf { fill: #5c9c3c; }
.wood { fill: #9a6431; }
.iron { fill: #5d6168; }
.mail { fill: #aab2ba; }
.rings, .mesh { fill: none; stroke-width: 0.8; }
.net { fill: #efe2bb; fill-opacity: 0.65; }
.tongue { fill: none; stroke: #c2402a; }
.bronze { fill: #dfb246; }
.steel { fill: #e9edf0; }
.strap { fill: none; stroke-width: 1.6; }
.device { fill: none; stroke: light-dark(#f3d88a, #3a2a18); }
.clash { opacity: 0; fill: #fff6c8; stroke: var(--outline); stroke-linejoin: round; }
.splash { opacity: 0; fill: #c2261a; }
.petal { position: absolute; top: -12px; width: 7px; height: 11px; border-radius: 60% 10%; animation: fall 2.6s var(--delay) 3 linear backwards; }
@keyframes fall { to { translate: 30px 110cqh; rotate: 540deg; } }
.wound.hurt { fill: light-dark(#b3170b, #ff8f80); }
.wound {
  opacity: 0; fill: var(--ink); stroke: var(--paper); stroke-width: 4; paint-order: stroke;
  font-size: 24px; font-weight: 700; text-anchor: middle;
}
.sun { fill: color-mix(in srgb, var(--stone), light-dark(#fff, #e9c98a) 22%); }
.hide { fill: var(--tone); }
.hide, .limb { --tone: var(--side); }
.far { --tone: color-mix(in srgb, var(--side), var(--outline) 32%); }
.hips .hide { stroke: none; }
.limb { fill: none; stroke: var(--tone); stroke-width: 9; stroke-linecap: round; }
.fang { fill: #fff8e6; stroke-width: 0.7; }
.nose { fill: var(--outline); }
.portrait { height: 100%; transition: opacity 0.5s; }
.portrait img { display: block; width: 100%; height: 100%; object-fit: contain; object-position: bottom; }
.unposed[data-pose=fallen], .unposed[data-pose=yielded] { opacity: 0.35; filter: grayscale(1); }
${HUMAN_POSE_STYLE}
${BEAST_POSE_STYLE}`;
