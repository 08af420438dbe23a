import { openSite } from "../test/site.js";
import { bytesToFirstMove } from "./first-move.js";

const site = await openSite();
const { files, total } = await bytesToFirstMove(site).finally(site.close);
for (const { name, bytes } of [...files, { name: "in all, gzipped, up to the first move", bytes: total }]) {
  console.log(`${(bytes / 1000).toFixed(1).padStart(7)} kB  ${name}`);
}
