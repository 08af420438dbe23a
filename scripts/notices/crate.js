// Prints the notices for one of our crates, as it is built for a target.
import { notices } from "./text.js";
import { cratesIn } from "./works.js";

const [crate, target] = process.argv.slice(2);
if (!target) throw new Error("give a crate and a target, such as lanista-cli x86_64-unknown-linux-gnu");
process.stdout.write(notices(cratesIn(crate, target)));
