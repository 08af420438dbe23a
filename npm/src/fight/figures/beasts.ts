import { type Figures, joint, poseStyle } from "./skeleton.js";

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

const body = () =>
  joint(
    "beast",
    0,
    -44,
    [
      leg("far-hind", -20, HIND_LEG, "far"),
      leg("far-fore", 25, FORELEG, "far"),
      joint("tail", -35, -8, TAIL),
      TRUNK,
      leg("hind", -26, HIND_LEG, ""),
      leg("fore", 18, FORELEG, ""),
      joint("skull", 33, -13, HEAD),
    ].join(""),
  );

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
