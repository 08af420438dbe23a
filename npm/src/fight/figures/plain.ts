import type { Side } from "../../types.js";
import { head, mail, offHand, sandal, weapon } from "./gear.js";
import { type Figures, joint, type Look } from "./skeleton.js";

const limb = (length: number, tone: string) => `<path class="limb ${tone}" d="M0 0v${length}"/>`;

const leg = (name: string, tone: string, look: Look) =>
  joint(
    `${name}-thigh`,
    0,
    0,
    limb(24, tone) + joint(`${name}-shin`, 0, 24, `<path class="limb ${tone}" d="M0 0v22h6"/>${sandal(look)}`),
  );

const arm = (name: string, tone: string, held: string) =>
  joint(
    `${name}-arm`,
    0,
    -31,
    limb(18, tone) + joint(`${name}-forearm`, 0, 18, limb(18, tone) + joint(`${name}-hand`, 0, 17, held)),
  );

const trunk = (
  look: Look,
) => `<path class="hide" d="M-8 2q0-16-3-29 0-11 11-11t11 11q-3 13-3 29-8 6-16 0z"/>${mail(look)}
  ${joint("head", 1, -39, head(`<circle class="hide" cy="-12" r="10.5"/>`, look))}`;

const HILLS = `<path class="wall" d="M-1200-200H1600V130H-1200z"/><circle class="sun" cx="200" cy="92" r="58"/>
  <path class="arch" opacity=".6" d="M-1200 130V100q200-40 400 0t400-6 300 4q70-44 150-8t130 24q90 6 150-20t170 4 300-4 400 6 400-6v36z"/>
  <path class="floor" d="M-1200 124H1600V260H-1200z"/><path class="course" d="M-1200 124H1600"/>`;

const body = (side: Side, look: Look) =>
  joint(
    "hips",
    0,
    -47,
    leg("back", "far", look) +
      joint("trunk", 0, 0, arm("shield", "far", offHand(side, look)) + trunk(look)) +
      leg("front", "", look) +
      joint("trunk", 0, 0, arm("sword", "", weapon(look))),
  );

/** Two people of no time or place, with empty hands unless the rules fill them. */
export const plain: Figures = { backdrop: HILLS, body, gap: 112 };
