/**
 * The arena and its fighters as SVG. A fighter faces right, with his feet at the origin. Each limb is a group
 * whose origin is its joint, so that a pose is only a list of angles.
 */

const joint = (name: string, x: number, y: number, parts: string) =>
  `<g transform="translate(${x} ${y})"><g class="${name}">${parts}</g></g>`;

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
  const body = joint("hips", 0, -47, leg("back") + leg("front") + joint("trunk", 0, 0, trunk) + kilt + arms);
  return `<g class="place ${side}"><ellipse class="shadow" cy="1" rx="32" ry="5"/>
    <g class="facing"><g class="fighter">${body}</g></g><text class="wound" y="-128"></text></g>`;
}

/** The scene is 400 wide. The wall and the sand run on beyond that, to fill any element. */
export const ARENA = `<svg viewBox="0 0 400 190" aria-hidden="true">
<defs>
<pattern id="arches" width="44" height="46" x="2" patternUnits="userSpaceOnUse">
  <path class="arch" d="M9 43V21a13 13 0 0 1 26 0v22z"/>
  <path class="crowd" d="M11 43q0-7 4-8a3.2 3.2 0 1 1 3 0q3 1 4 4 1-4 4-5a3.2 3.2 0 1 1 3 0q5 1 5 9z"/>
  <path class="course" d="M0 44.500h44M0 8v34M44 8v34"/>
</pattern>
<pattern id="meander" width="16" height="12" y="94" patternUnits="userSpaceOnUse">
  <path class="course" d="M0 10.500h16M2.5 10.500v-8h10v5h-6v-2"/>
</pattern>
</defs>
<path class="wall" d="M-600-40H1000V130H-600z"/><path fill="url(#arches)" d="M-600 0H1000V92H-600z"/>
<path fill="url(#meander)" d="M-600 94H1000v12H-600z"/>
<path class="floor" d="M-600 124H1000V260H-600z"/><path class="course" d="M-600 124H1000"/>
<g transform="translate(200 168)">${fighter("foe")}${fighter("you")}</g>
</svg>`;

const JOINTS = [
  "trunk",
  "head",
  "front-thigh",
  "front-shin",
  "back-thigh",
  "back-shin",
  "sword-arm",
  "sword-forearm",
  "sword-hand",
  "shield-arm",
  "shield-forearm",
  "shield-hand",
];

/** How far the hips move forward and down, how far they turn, and then the angle of each joint, clockwise. */
const POSES = {
  guard: [0, 0, 0, 4, 0, -28, 26, 16, 12, 30, -110, 50, -35, -50, 81],
  windup: [-5, 0, 0, -10, 4, -30, 22, 10, 18, -190, -50, 60, -50, -40, 100],
  bash: [13, 5, 0, 22, -10, -48, 50, 34, 6, -125, -15, 135, 10, -70, 45],
  coil: [-6, 1, 0, -4, 4, -32, 24, 6, 26, 65, -125, 62, -45, -45, 94],
  stab: [16, 9, 0, 16, -14, -62, 62, 46, 4, -95, -8, 86, 30, -70, 30],
  parry: [-5, 2, 0, -6, 8, -34, 28, 8, 26, -55, -55, 42, -50, -35, 88],
  duck: [-5, 21, 0, 38, -26, -82, 112, -22, 118, 10, -95, 40, -135, -35, 95],
  close: [5, 0, 0, 12, -8, -40, 44, 22, 22, 20, -110, 62, -55, -40, 83],
  retreat: [-6, 0, 0, -10, 8, -26, 8, 14, 26, 35, -110, 45, -40, -45, 95],
  victor: [0, -3, 0, -4, -10, -14, 10, 12, 2, -165, -10, 95, -20, -30, 54],
  yielded: [-4, 20, 0, 8, 18, -86, 88, 4, 88, -5, -15, 48, -150, -20, 160],
  fallen: [14, 38, -88, 0, -8, -24, 46, -4, 8, -20, -12, 120, -8, 0, 8],
};

export type Pose = keyof typeof POSES;

export const POSE_STYLE = Object.entries(POSES)
  .map(([pose, [x, y, lean, ...angles]]) => {
    const joints = JOINTS.map((name, index) => `[data-pose=${pose}] .${name}{rotate:${angles[index]}deg}`);
    return `[data-pose=${pose}] .hips{translate:${x}px ${y}px;rotate:${lean}deg}${joints.join("")}`;
  })
  .join("\n");
