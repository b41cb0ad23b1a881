// The playground. `docs/architecture.md` says which folder does what.

import { render } from "preact";

import { element } from "../page/stage";
import { program } from "./game/program";
import { beginNavigation } from "./navigation";
import { beginShortcuts } from "./shortcuts";
import { App } from "./views/app";
import { fitToKeyboard } from "./views/viewport";

// It is the largest download, so it starts first. The game says if it fails.
program().catch(() => undefined);
beginNavigation();
beginShortcuts();
fitToKeyboard();
const root = element("app", HTMLElement);
root.replaceChildren();
render(<App />, root);
