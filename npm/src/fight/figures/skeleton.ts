/**
 * What the drawn figures share. A figure faces right, with its feet at the origin. Each limb is a group whose origin
 * is its joint, so that a pose is only a list of angles.
 */
import type { Side } from "../../types.js";

/** The words of a fighter's `look`. */
export type Look = ReadonlySet<string>;

/** A kind of figure and the ground that it stands on, as SVG. The scene is 400 wide, and runs on to fill any element. */
export interface Figures {
  backdrop: string;
  body(side: Side, look: Look): string;
  /** How far apart the two stand at their nearest. */
  gap: number;
}

export const joint = (name: string, x: number, y: number, parts: string) =>
  `<g transform="translate(${x} ${y})"><g class="${name}">${parts}</g></g>`;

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

export const isPose = (word: string): word is Pose => Object.hasOwn(POSES, word);

/** The style that puts the group named `root`, and these joints in it, into each pose. */
export function poseStyle(root: string, joints: string[], poses: Record<Pose, number[]>): string {
  const rules = Object.entries(poses).map(([pose, [x, y, lean, ...angles]]) => {
    const turned = joints.map((name, index) => `[data-pose=${pose}] .${root} .${name}{rotate:${angles[index]}deg}`);
    return `[data-pose=${pose}] .${root}{translate:${x}px ${y}px;rotate:${lean}deg}${turned.join("")}`;
  });
  return rules.join("\n");
}

export const HUMAN_POSE_STYLE = poseStyle("hips", JOINTS, POSES);
