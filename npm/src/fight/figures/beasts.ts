import type { Side } from "../../types.js";
import { type Figures, joint, type Look, poseStyle } from "./skeleton.js";

const FORELEG = "M-8-6q8-8 15 0l-3 22-1 16q8 1 8 6h-15l-1-22z";
const HIND_LEG = "M-12-6q12-14 23 0 2 12-9 22l-4 8 2 8q8 1 8 6h-15l-4-17 4-8z";

const leg = (name: string, x: number, shape: string, tone: string) =>
  joint(name, x, 6, `<path class="hide ${tone}" d="${shape}"/>`);

const HEAD = `<path class="hide far" d="M6-14l5-15 6 16z"/>
  ${joint("jaw", 13, 2, `<path class="fang" d="M15 0l2-5 2 5z"/><path class="hide far" d="M-4-2l26 1q0 4-5 5l-19 4z"/>`)}
  <path class="fang" d="M30 0l2 6 2-6z"/>
  <path class="hide" d="M-12 6l4-6-5-3 9-9 2-17 11 13q9 0 13 6l16 4q3 5-2 8l-22 1q-3 9-13 11l1-4-9 2 2-5z"/>
  <path class="fang" d="M13-10l8 3q-6 3-8-3z"/><circle class="nose" cx="38" cy="-4" r="2.4"/>`;

const TAIL = `<path class="hide" d="M4-4q-14-4-24 2t-20-2q2 15 19 14t25-6z"/>`;
const TRUNK = `<path class="hide" d="M-38-4q2-12 18-11 14 2 24-2l3-5 4 3 5-6 3 4 7-5q14 8 12 24-3 17-20 18-14 0-26-7-24 6-30-13z"/>`;

const snout = (parts: string) => joint("skull", 33, -13, parts);

const BOAR = {
  trunk: `<path class="hide" d="M-40-2q0-18 22-19l4-6 4 5 5-7 4 6 6-7 3 6 7-4q19 8 19 28-2 20-22 21h-30q-22-2-22-23z"/>`,
  head: `<path class="hide far" d="M-2-4l2-14 9 11z"/><path class="hide" d="M-10-6q16-4 24 8l14 9v10q-22 4-36-4z"/>
    <path class="nose" d="M27 10h4v11h-4z"/><path class="fang" d="M16 18q8 0 9-13-5 8-11 8z"/><circle class="fang" cx="9" cy="4" r="1.8"/>`,
  tail: `<path class="strap" d="M0 0q-9-6-8 2t-5 6"/>`,
};

const DRAGON = {
  trunk: `<path class="hide far" d="M8-10Q4-44-8-62q-14 12-40 14 10 6 10 16 10 0 14 10 8 2 10 12z"/>
    <path class="strap" d="M-8-62q-8 20-30 30M-8-62q-2 24-16 40"/>
    <path class="hide" d="M-38-2q4-13 22-12 20 2 30-4l14-12 10 12q-4 14-8 24-6 12-22 13-40 4-46-21z"/>`,
  head: `<path class="fang" d="M0-18l-14-12 19 7zM6-20l-6-14 12 11z"/>
    ${joint("jaw", 10, -8, `<path class="hide far" d="M-4-2l28 1q0 4-5 5l-21 3z"/>`)}
    <path class="fang" d="M22-10l2 5 2-5zM29-10l2 5 2-5z"/>
    <path class="hide" d="M-6-8q-1-15 13-15l10 5 18 2q3 4 0 7l-24 1-12 6z"/><path class="bronze" d="M9-18l7 2q-4 3-7-2z"/>`,
  tail: `<path class="hide" d="M4-6q-18 8-32 2l1-6-14 2 9 12 2-4q16 12 35 6z"/>`,
};

const WOLF = { trunk: TRUNK, head: HEAD, tail: TAIL };

/** These have no legs to pose, so only the whole body and the head move. */
const SNAKE = `<path class="hide" d="M-44 42q10-14 26-8 14 4 20-4 8-10 10-24 2-16 20-20l4 9q-12 3-13 14-1 20-12 31-8 6-26 3-16-4-29-1z"/>
  <path class="device" d="M-20 35l3 6M-6 36l1 6M6 28l6 5M11 14l8 3M14 0l8 3"/>
  ${snout(`<path class="tongue" d="M18 4h9l4-3M27 4l4 3"/><path class="hide" d="M-6-2q10-8 24 2 2 5-4 7l-16 1z"/><circle class="fang" cx="8" cy="0" r="1.6"/>`)}`;

const BAT = `<g transform="translate(8 -22)">
  <path class="hide far" d="M0-2q-16-26-48-18 8 6 7 17 8-3 13 8 9-4 14 7l14-2zM6-2q16-26 44-18-8 6-7 17-8-3-12 8-8-4-12 7l-13-2z"/>
  <path class="hide" d="M-6-8l-2-16 8 7h7l8-7-2 16q4 8 0 20-4 9-9 10-6-1-10-10-4-12 0-20z"/>
  <path class="fang" d="M-1-10l4 2-4 1zM10-10l-4 2 4 1zM1-2l1 5 2-5zM6-2l1 5 2-5z"/></g>`;

function onFourLegs({ trunk, head, tail }: typeof WOLF): string {
  return [
    leg("far-hind", -20, HIND_LEG, "far"),
    leg("far-fore", 25, FORELEG, "far"),
    joint("tail", -35, -8, tail),
    trunk,
    leg("hind", -26, HIND_LEG, ""),
    leg("fore", 18, FORELEG, ""),
    snout(head),
  ].join("");
}

const CREATURES = new Map(
  Object.entries({
    snake: SNAKE,
    bat: BAT,
    boar: onFourLegs(BOAR),
    dragon: onFourLegs(DRAGON),
    beast: onFourLegs(WOLF),
  }),
);

export const isACreature = (word: string) => CREATURES.has(word);

const body = (_: Side, look: Look) =>
  joint("beast", 0, -44, CREATURES.get([...look].find(isACreature) ?? "beast") ?? "");

const WOOD = `<defs><pattern id="firs" width="96" height="130" patternUnits="userSpaceOnUse">
  <path class="arch" opacity=".5" d="M72 50l12 30h-6l14 32h-17v18h-6v-18h-17l14-32h-6z"/>
  <path class="arch" d="M26 14l14 36h-7l14 32h-8l12 28h-21v20h-8v-20h-21l12-28h-8l14-32h-7z"/></pattern></defs>
  <path class="wall" d="M-1200-200H1600V130H-1200z"/><path fill="url(#firs)" d="M-1200 0H1600V130H-1200z"/>
  <path class="floor" d="M-1200 124H1600V260H-1200z"/><path class="course" d="M-1200 124H1600"/>`;

export const beasts: Figures = { backdrop: WOOD, body, gap: 180 };

/** How far the body moves forward and down, how far it turns, and then the angle of each joint, clockwise. */
export const BEAST_POSE_STYLE = poseStyle("beast", ["skull", "jaw", "tail", "fore", "far-fore", "hind", "far-hind"], {
  guard: [0, 0, 0, 6, 6, -12, -6, 8, 6, -8],
  windup: [-8, -12, -26, 14, 18, 10, -40, -20, 26, 16],
  bash: [20, -18, -16, 24, 34, 24, -78, -56, 52, 40],
  coil: [-10, 7, 4, 6, 8, 10, -38, -28, -26, -34],
  stab: [14, -3, -9, 12, 22, 16, -82, 12, 26, 12],
  parry: [-8, 2, -3, 30, 0, -30, -20, -44, -8, -16],
  duck: [-4, 10, 14, -22, 32, 34, -74, -66, -16, -26],
  close: [14, 3, 4, 4, 26, 8, -34, 24, 30, -22],
  retreat: [-12, 2, -3, -8, 0, -58, -24, -12, -14, 10],
  victor: [0, -4, -12, -42, 18, 36, 12, 18, 16, 6],
  yielded: [-4, 26, 0, 20, 0, -34, -82, -78, -76, -80],
  fallen: [-4, 29, 2, 34, 12, -30, -86, -80, 78, 84],
});
