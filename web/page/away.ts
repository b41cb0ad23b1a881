// A game in an iframe looks the same when the keyboard has gone to the page around it. This says so.

import { IS_FRAMED } from "./browser";

export class Away {
  isAway = IS_FRAMED && !document.hasFocus();
  private readonly sign = Object.assign(document.createElement("button"), { id: "away", hidden: true });

  /** The sign lies just over `stage`. */
  constructor(stage: HTMLElement, onChange: () => void) {
    if (!IS_FRAMED) return;
    const textContent = `${matchMedia("(pointer: coarse)").matches ? "Tap" : "Click"} to go on`;
    this.sign.append(Object.assign(document.createElement("span"), { textContent }));
    stage.after(this.sign);
    const set = (isAway: boolean): void => {
      this.isAway = isAway;
      onChange();
    };
    window.addEventListener("blur", () => set(true));
    window.addEventListener("focus", () => set(false));
    // The keyboard is for the game, and not for the sign.
    this.sign.addEventListener("mousedown", (event) => event.preventDefault());
    // Not every browser gives an iframe the focus for a tap.
    window.addEventListener("click", ({ isTrusted }) => {
      if (!isTrusted || !this.isAway) return;
      window.focus();
      set(false);
    }, { capture: true });
  }

  show(on: boolean): void {
    this.sign.hidden = !on;
  }
}
