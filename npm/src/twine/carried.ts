// The script inside a Twine story. `twineScript` puts the story's own setting before it.
import "../script.js";
import { defineBout } from "./bout.js";
import { joinFormat } from "./formats.js";

defineBout(joinFormat(), Reflect.get(window, "lanistaSetting"));
