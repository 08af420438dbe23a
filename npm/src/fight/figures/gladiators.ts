import type { Side } from "../../types.js";
import { head, mail, offHand, sandal, sleeve, weapon } from "./gear.js";
import { type Figures, joint, type Look } from "./skeleton.js";

const leg = (name: string, look: Look) =>
  joint(
    `${name}-thigh`,
    0,
    0,
    `<path class="skin" d="M-7-2q7-7 14 0l-2 27h-10z"/>${joint(
      `${name}-shin`,
      0,
      24,
      `<path class="skin" d="M-5 0q5-6 10 0l-2 21 9 3q2 3-1 3h-15l1-6q-5-12-2-21z"/>
       <path class="bronze" d="M-1-3q7-3 7 4l-2 18h-5z"/><path class="strap" d="M-4 21h8M-4 27h16"/>${sandal(look)}`,
    )}`,
  );

const arm = (name: string, look: Look, held: string) =>
  joint(
    `${name}-arm`,
    0,
    -32,
    `<path class="skin" d="M-6 0q0-7 6-7t6 7l-2 19h-8z"/>${sleeve(look)}${joint(
      `${name}-forearm`,
      0,
      18,
      `<path class="skin" d="M-4 0q4-6 8 0l-1 16h-6z"/><path class="strap" d="M-4 6h8M-3.5 10h7"/>
       ${joint(`${name}-hand`, 0, 17, held)}`,
    )}`,
  );

const FIST = `<circle class="skin" r="4.5"/>`;
const FACE = `<path class="skin" d="M-4-4h8v7h-8z"/><path class="skin" d="M-9-12a9.500 11 0 0 1 19-1l2 5-2 1q0 7-7 7-12-1-12-12z"/>
  <circle class="nose" cx="5.500" cy="-12" r=".7"/>`;

function fighter(side: Side, given: Look): string {
  const look = given.size > 0 ? given : new Set(["helmet", side === "you" ? "crest" : "plume", "sword", "shield"]);
  const chest = `<path class="${look.has("braid") || look.has("hood") ? "cloth" : "skin"}" d="M-9 0q1-12-3-26 0-13 11-13 13 0 13 13l-4 26z"/>`;
  const trunk = `${chest}<path class="strap" d="M-7-36l16 24"/>${mail(look)}${joint("head", 1, -39, head(FACE, look))}`;
  const kilt = `<path class="cloth" d="M-10-6h19l6 20q-14 6-28 0z"/><path class="bronze" d="M-10-9h19v6h-19z"/>`;
  const arms = joint(
    "trunk",
    0,
    0,
    arm("shield", look, FIST + offHand(side, look)) + arm("sword", look, weapon(look) + FIST),
  );
  return joint("hips", 0, -47, leg("back", look) + leg("front", look) + joint("trunk", 0, 0, trunk) + kilt + arms);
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
