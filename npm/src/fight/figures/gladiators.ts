import { type Figures, joint } from "./skeleton.js";

const leg = (name: string) =>
  joint(
    `${name}-thigh`,
    0,
    0,
    `<path class="skin" d="M-7-2q7-7 14 0l-2 27h-10z"/>${joint(
      `${name}-shin`,
      0,
      24,
      `<path class="skin" d="M-5 0q5-6 10 0l-2 21 9 3q2 3-1 3h-15l1-6q-5-12-2-21z"/>
       <path class="bronze" d="M-1-3q7-3 7 4l-2 18h-5z"/><path class="strap" d="M-4 21h8M-4 27h16"/>`,
    )}`,
  );

const arm = (name: string, held: string) =>
  joint(
    `${name}-arm`,
    0,
    -32,
    `<path class="skin" d="M-6 0q0-7 6-7t6 7l-2 19h-8z"/>${joint(
      `${name}-forearm`,
      0,
      18,
      `<path class="skin" d="M-4 0q4-6 8 0l-1 16h-6z"/><path class="strap" d="M-4 6h8M-3.5 10h7"/>
       ${joint(`${name}-hand`, 0, 17, held)}`,
    )}`,
  );

const SWORD = `<path class="steel" d="M6-2.600h30l7 2.6-7 2.600h-30z"/>
  <path class="bronze" d="M4-6h3v12h-3zM-9-3h4v6h-4z"/><circle class="skin" r="4.5"/>`;

const SHIELDS = {
  you: `<path class="cloth" d="M-8-27q10-4 19 1 4 26 0 52-9 5-19 1 3-27 0-54z"/>
    <path class="device" d="M3-22v44M-3-16l12 9M9-16l-12 9M-3 16l12-9M9 16l-12-9"/>
    <ellipse class="bronze" cx="4" rx="4.5" ry="5.5"/>`,
  foe: `<ellipse class="cloth" cx="2" rx="14" ry="21"/><ellipse class="device" cx="3" rx="9.5" ry="15.5"/>
    <ellipse class="bronze" cx="4" rx="4.5" ry="5.5"/>`,
};

const CRESTS = {
  you: `<path class="cloth" d="M7-22q6-10 0-14-17-5-26 10-3 7-2 15 7-1 11-6z"/>`,
  foe: `<path class="cloth" d="M2-22q-4-16-19-17 2 8 8 13-9-4-15-1 6 8 17 9zM3-22q0-12 9-14-2 5 0 8-4 2-4 8z"/>`,
};

const HELMET = `<path class="skin" d="M-4-4h8v7h-8z"/>
  <path class="bronze" d="M-10-12a10.5 12 0 0 1 21 0l-1 11q-7 3-12-2l-9 2z"/>
  <path class="bronze" d="M-16-8q14-9 32-7l-1 3q-16-1-29 7z"/><path class="strap" d="M4-8.500h6M4-5h6"/>`;

function fighter(side: "you" | "foe"): string {
  const trunk = `
    <path class="skin" d="M-9 0q1-12-3-26 0-13 11-13 13 0 13 13l-4 26z"/>
    <path class="strap" d="M-7-36l16 24"/>${joint("head", 1, -39, CRESTS[side] + HELMET)}`;
  const kilt = `<path class="cloth" d="M-10-6h19l6 20q-14 6-28 0z"/><path class="bronze" d="M-10-9h19v6h-19z"/>`;
  const arms = joint("trunk", 0, 0, arm("shield", SHIELDS[side]) + arm("sword", SWORD));
  return joint("hips", 0, -47, leg("back") + leg("front") + joint("trunk", 0, 0, trunk) + kilt + arms);
}

const AMPHITHEATRE = `<defs>
<pattern id="arches" width="44" height="46" x="2" patternUnits="userSpaceOnUse">
  <path class="arch" d="M9 43V21a13 13 0 0 1 26 0v22z"/>
  <path class="crowd" d="M11 43q0-7 4-8a3.2 3.2 0 1 1 3 0q3 1 4 4 1-4 4-5a3.2 3.2 0 1 1 3 0q5 1 5 9z"/>
  <path class="course" d="M0 44.500h44M0 8v34M44 8v34"/>
</pattern>
<pattern id="meander" width="16" height="12" y="94" patternUnits="userSpaceOnUse">
  <path class="course" d="M0 10.500h16M2.5 10.500v-8h10v5h-6v-2"/>
</pattern>
</defs>
<path class="wall" d="M-1200-200H1600V130H-1200z"/><path fill="url(#arches)" d="M-1200-138H1600V92H-1200z"/>
<path fill="url(#meander)" d="M-1200 94H1600v12H-1200z"/>
<path class="floor" d="M-1200 124H1600V260H-1200z"/><path class="course" d="M-1200 124H1600"/>`;

export const gladiators: Figures = { backdrop: AMPHITHEATRE, body: fighter, gap: 114 };
