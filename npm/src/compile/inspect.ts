// The checks that need only a compiled story, and so hold for one from Inky as for one from our own compiler.
import type { Assets } from "../story/assets.js";
import { checkFiles } from "./check-files.js";
import { checkTunnels } from "./check-tunnels.js";
import type { Finding } from "./faults.js";
import { judging } from "./judge.js";
import { Program } from "./program.js";

/** `used` has the paths of the assets that the story can come to use. */
export function inspect(json: string, assets: Assets): { findings: Finding[]; used: string[] } {
  const program = new Program(json);
  const { findings, used } = judging({}, (judge) => checkFiles(program, assets, judge));
  return { findings: [...checkTunnels(program), ...findings], used };
}
