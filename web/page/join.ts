// The page that a relay serves for a room. It has no game but the room's.

import { offerFocus } from "./browser";
import { loadWithRetry } from "./cover";
import { type Door, Player, query } from "./game-page";
import { loadProgram } from "./program";
import type { Entry } from "./protocol";
import { takeSeat } from "./seat";
import { element } from "./stage";

const form = element("door", HTMLFormElement);
const name = element("name", HTMLInputElement);

function entry(watches: boolean): Entry {
  return { how: "download", link: location.origin + location.pathname, name: name.value.trim() || null, watches, token: null };
}

const door: Door = async (isFirst) => {
  const seat = isFirst ? takeSeat() : null;
  if (isFirst) name.value = seat?.name ?? query.get("name") ?? "";
  if (seat) return seat;
  if (isFirst && query.has("control")) return entry(query.has("watch"));
  form.hidden = false;
  // On a phone, the field would bring up the keyboard.
  offerFocus(matchMedia("(pointer: fine)").matches ? name : element("play", HTMLElement));
  return new Promise((resolve) => {
    form.onsubmit = (event): void => {
      event.preventDefault();
      resolve(entry(event.submitter?.id === "watch"));
    };
  });
};

void loadWithRetry((onPiece) => loadProgram(`runtime/${document.body.dataset.language}_full`, onPiece))
  .then((program) => new Player(program, door).open());
