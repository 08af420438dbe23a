// dist/lanista.js: the calls and the elements of both games, as one classic script.
import { ready } from "./carried.js";
import { FightElement } from "./fight/index.js";
import * as calls from "./index.js";
import { InkHost } from "./ink.js";
import "./numbers/index.js";

// Twine runs its Story JavaScript inside a function, where a `var` would stay local.
Reflect.set(globalThis, "Lanista", Reflect.get(globalThis, "Lanista") ?? { ...calls, ready, FightElement, InkHost });
