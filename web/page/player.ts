// The page of a packed game.

import { offerFocus } from "./browser";
import { cover, loadWithRetry } from "./cover";
import { download } from "./downloads";
import { type Door, Player, query } from "./game-page";
import { loadProgram } from "./program";
import type { Entry } from "./protocol";
import { takeSeat } from "./seat";
import { element } from "./stage";

const button = element("play", HTMLButtonElement);

/** As `--host` and `--join` are to a packed program. */
function askedEntry(): Entry | null {
  const link = query.get("join");
  if (link === null && !query.has("host")) return null;
  return { how: link === null ? "host" : "join", link: link ?? "", name: query.get("name"), watches: query.has("watch"), token: null };
}

const door: Door = async (isFirst) => {
  const seat = isFirst ? takeSeat() : null;
  if (seat) return seat;
  if (!isFirst || !query.has("control")) {
    button.hidden = false;
    button.textContent = isFirst ? "Play" : "Play again";
    offerFocus(button);
    await new Promise((resolve) => cover.addEventListener("click", resolve, { once: true }));
    button.hidden = true;
  }
  return askedEntry();
};

async function downloadReplay(name: string): Promise<Uint8Array> {
  if (new URL(name, location.href).origin !== location.origin) throw new Error("A replay must be on the game's own site.");
  return download(name);
}

async function load(): Promise<void> {
  const replayName = query.get("replay");
  const [program, pack, replay] = await loadWithRetry((onPiece) => Promise.all([
    loadProgram(document.body.dataset.language ?? "", onPiece),
    download("game.pack", onPiece),
    replayName === null ? undefined : downloadReplay(replayName),
  ]));
  new Player(program, door, pack, replay).open();
}

void load();
