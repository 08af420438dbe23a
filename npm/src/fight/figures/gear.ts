/** What a figure can hold and wear. A weapon points forward from the hand, and a head has its neck at the origin. */
import type { Side } from "../../types.js";
import type { Look } from "./skeleton.js";

const SHAFT = (from: number, to: number) => `<path class="wood" d="M${from}-1.6H${to}v3.2H${from}z"/>`;

/** The first that he has is the one in his hand. */
const WEAPONS = {
  trident: `${SHAFT(-20, 36)}<path class="steel" d="M33-9h13l6 1.5-6 1.5h-9v4.500h13l6 1.5-6 1.500h-13v4.500h9l6 1.5-6 1.500h-13z"/>`,
  axe: `${SHAFT(-8, 38)}<path class="steel" d="M27-4h8q0 8 7 14-11 7-22 0 7-6 7-14z"/>`,
  staff: `${SHAFT(-30, 36)}<circle class="bronze" cx="39" r="4.5"/>`,
  gun: `<path class="iron" d="M-2-7h22v4h-14l-2 8h-6z"/>`,
  sword: `<path class="steel" d="M6-2.600h30l7 2.6-7 2.600h-30z"/><path class="bronze" d="M4-6h3v12h-3zM-9-3h4v6h-4z"/>`,
};

const SHIELDS = {
  you: `<path class="cloth" d="M-8-27q10-4 19 1 4 26 0 52-9 5-19 1 3-27 0-54z"/>
    <path class="device" d="M3-22v44M-3-16l12 9M9-16l-12 9M-3 16l12-9M9 16l-12-9"/>
    <ellipse class="bronze" cx="4" rx="4.5" ry="5.5"/>`,
  foe: `<ellipse class="cloth" cx="2" rx="14" ry="21"/><ellipse class="device" cx="3" rx="9.5" ry="15.5"/>
    <ellipse class="bronze" cx="4" rx="4.5" ry="5.5"/>`,
};

const NET = `<path class="net" d="M0 0q-13 16-13 36 14 6 28 0Q14 16 0 0z"/>
  <path class="mesh" d="M0 0-4 38M0 0l6 38M-6 9q7 4 13 0M-10 18q11 5 21 0M-12 27q13 6 26 0"/>
  ${[-13, -4, 6, 15].map((x, place) => `<circle class="iron" cx="${x}" cy="${place % 3 ? 40 : 37}" r="2"/>`).join("")}`;

/** In the order in which they are laid on: those before the face, and those after. */
const BEHIND = {
  crest: `<path class="cloth" d="M7-22q6-10 0-14-17-5-26 10-3 7-2 15 7-1 11-6z"/>`,
  plume: `<path class="cloth" d="M2-22q-4-16-19-17 2 8 8 13-9-4-15-1 6 8 17 9zM3-22q0-12 9-14-2 5 0 8-4 2-4 8z"/>`,
  braid: `<path class="hair" d="M-7-17q-10 4-11 16-1 8-4 13 8-2 9-12 1-7 6-9z"/>`,
};
const HAIR = `<path class="hair" d="M10-16q-1-8-10-8-11 0-11 12l2 7 5-3 1-7z"/>`;
const IN_FRONT = {
  hair: HAIR,
  braid: HAIR,
  helmet: `<path class="bronze" d="M-10-12a10.5 12 0 0 1 21 0l-1 11q-7 3-12-2l-9 2z"/>
    <path class="bronze" d="M-16-8q14-9 32-7l-1 3q-16-1-29 7z"/><path class="strap" d="M4-8.500h6M4-5h6"/>`,
  beard: `<path class="hair" d="M-3-9l5 3 9-1q2 9-3 13-10-2-11-15z"/>`,
  hood: `<path class="cloth" d="M12-17q-3-10-13-9l-13 3q3 4 2 10l-2 14 13 2q-1-13 3-18z"/>`,
  hat: `<path class="straw" d="M-18-16q8-4 11-4 1-9 8-9t8 8q5 0 10 3-19 4-37 2z"/>`,
  laurel: `<path class="leaf" d="M-11-14l1-6 4 2 2-6 4 3 3-5 3 4 5-2-1 5q-10 0-21 5z"/>`,
};

const worn = (parts: Record<string, string>, look: Look) =>
  Object.entries(parts).flatMap(([name, part]) => (look.has(name) ? part : []));

export const weapon = (look: Look) => worn(WEAPONS, look)[0] ?? "";

export const offHand = (side: Side, look: Look) => worn({ shield: SHIELDS[side], net: NET }, look)[0] ?? "";

export const head = (face: string, look: Look) => [...worn(BEHIND, look), face, ...worn(IN_FRONT, look)].join("");

export const mail = (look: Look) =>
  look.has("mail")
    ? `<path class="mail" d="M-10 0q1-12-3-26 0-13 12-13 14 0 14 13l-4 26z"/>
      ${[-31, -25, -19, -13].map((y) => `<path class="rings" d="M-9 ${y}q2.500 4 5 0 2.500 4 5 0 2.500 4 5 0 2 4 4 0"/>`).join("")}`
    : "";

export const sleeve = (look: Look) =>
  look.has("mail")
    ? `<path class="mail" d="M-7 0q0-8 7-8t7 8l-1 16h-12z"/><path class="rings" d="M-6 0q3 4 6 0 3 4 6 0M-6 5q3 4 6 0 3 4 6 0M-6 10q3 4 6 0 3 4 6 0"/>`
    : "";

/** Winged, so that they can be seen at any size. */
export const sandal = (look: Look) =>
  look.has("sandals")
    ? `<path class="fang" d="M-4 22q-8-2-12-12 4 2 6 1-1-3 0-6 3 7 7 10z"/><path class="bronze" d="M-5 19h9v3l9 3v3h-19z"/>`
    : "";
