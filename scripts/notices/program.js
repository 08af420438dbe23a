// Prints the notices for the `lanista` program, as built for the target that is given.
import { notices } from "./text.js";
import { cratesIn } from "./works.js";

const [target] = process.argv.slice(2);
if (!target) throw new Error("give a target, such as x86_64-unknown-linux-gnu");
process.stdout.write(notices(cratesIn("lanista-cli", target)));
