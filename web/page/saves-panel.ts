// What a player sees of their saves: a button, a notice when they are at risk, and a dialog to download and load them.

import { IS_SAFARI, IS_STORAGE_FLEETING, saveAs } from "./browser";
import { decodeFor, encode, LARGEST_SET, type SaveSet } from "./save-set";
import type { Saves } from "./saves";

const WARNINGS = {
  unkept: "This browser is not keeping your saves: its storage is full or turned off. Download them before you leave.",
  apart: "This game has also been saved in another tab, so this tab's saves are kept as a copy. Choose which to go on with.",
  rival: "There are two versions of your saves, as when a game is played in two tabs. Use the other version, or delete it.",
  fleeting: "This browser may erase your saves when it closes. Download them before you leave, and load them next time.",
  weekly: "This browser may erase your saves if you stay away for a week. Download them to be safe.",
};

const MARKUP = `
  <button class="saves-open" aria-label="Saves" title="Saves" hidden>
    <svg width="20" height="20" fill="none" stroke="currentColor" stroke-width="2"><path d="M3 3h11l3 3v11H3zM7 3v4h5V3M6.5 17v-6h7v6"/></svg>
  </button>
  <div class="saves-notice" hidden>
    <p role="status"></p><button class="main">Saves…</button><button class="dismiss" aria-label="Dismiss">×</button>
  </div>
  <dialog aria-label="Your saves">
    <div class="buttons"><h2>Your saves</h2><button class="close">Close</button></div>
    <p class="warning"></p>
    <div class="buttons">
      <button class="download main">Download saves</button><button class="load">Load saves…</button>
    </div>
    <input type="file" accept=".json,application/json" hidden>
    <p class="failure" role="alert"></p>
    <p>Loading a file or using a copy starts the game again. The saves that you had stay here as a copy.</p>
    <ul aria-label="Copies"></ul>
  </dialog>`;

export interface Game {
  /** Stops its frames, or lets them go on. */
  hold(on: boolean): void;
  /** With `on_quit`. */
  quit(): void;
  start(): void;
  focus(): void;
}

function download(set: SaveSet): void {
  saveAs(new File([encode(set)], `${set.game.replace(/%../g, "-").replace(/[^\w-]/g, "")}-saves.json`));
}

function button(label: string, action: (button: HTMLButtonElement) => void): HTMLButtonElement {
  const made = Object.assign(document.createElement("button"), { textContent: label });
  made.addEventListener("click", () => action(made));
  return made;
}

export class SavesPanel {
  private readonly root = Object.assign(document.createElement("div"), { className: "saves", innerHTML: MARKUP });
  private readonly dialog = this.part<HTMLDialogElement>("dialog");
  private readonly dismissed = new Set<string>();
  /** As they were when the game started or the dialog last showed, since reading them is too slow for each save. */
  private found = { saving: null as Saves["saving"], hasSaves: false, hasCopies: false, hasRival: false };

  constructor(
    parent: HTMLElement,
    private readonly saves: Saves,
    private readonly game: Game,
  ) {
    parent.append(this.root);
    saves.onChange = (): void => this.update();
    const chooser = this.part<HTMLInputElement>("input");
    const actions = {
      ".saves-open": (): void => this.open(),
      ".saves-notice .main": (): void => this.open(),
      ".dismiss": (): void => this.backToGame(),
      ".download": (): void => download(saves.current()),
      ".load": (): void => chooser.click(),
      ".close": (): void => this.dialog.close(),
    };
    for (const [selector, action] of Object.entries(actions)) this.part(selector).addEventListener("click", action);
    chooser.addEventListener("change", () => {
      const [file] = chooser.files ?? [];
      chooser.value = "";
      if (file) void this.load(file);
    });
    this.dialog.addEventListener("close", () => this.backToGame());
  }

  private part<T extends HTMLElement = HTMLElement>(selector: string): T {
    return this.root.querySelector(selector) as T;
  }

  private get warning(): string {
    if (this.saves.isUnkept) return WARNINGS.unkept;
    if (this.saves.ownCopy) return WARNINGS.apart;
    if (this.found.hasRival) return WARNINGS.rival;
    if (IS_STORAGE_FLEETING) return WARNINGS.fleeting;
    return IS_SAFARI ? WARNINGS.weekly : "";
  }

  private update(): void {
    const { saving, hasWritten } = this.saves;
    this.root.hidden = !saving;
    if (!saving) return this.dialog.close();
    if (this.dialog.open || saving !== this.found.saving) {
      const [copies, hasSaves] = [this.saves.copies(), this.saves.hadSaves];
      this.found = { saving, hasSaves, hasCopies: copies.length > 0, hasRival: copies.some(([, copy]) => copy.isRival) };
      if (this.dialog.open) this.fillDialog(copies);
    }
    const { warning } = this;
    const doesSave = hasWritten || saving.has_on_quit || this.found.hasSaves || this.found.hasCopies;
    this.part(".saves-open").hidden = !doesSave && !saving.has_id;
    this.part(".saves-open").classList.toggle("urgent", warning !== "" && warning !== WARNINGS.weekly);

    // A player who has come back in time has heard of the week before.
    const isNews = doesSave && !this.dismissed.has(warning) && !(warning === WARNINGS.weekly && this.found.hasSaves);
    const [text, notice] = [this.part(".saves-notice p"), isNews && !this.dialog.open ? warning : ""];
    this.part(".saves-notice").hidden = notice === "";
    // A screen reader would say it again at each save.
    if (text.textContent !== notice) text.textContent = notice;
  }

  private open(): void {
    this.game.hold(true);
    this.part(".failure").textContent = "";
    this.dialog.showModal();
    this.update();
  }

  private backToGame(): void {
    this.dismissed.add(this.warning);
    this.update();
    this.game.hold(false);
    this.game.focus();
  }

  private fillDialog(copies: [string, SaveSet][]): void {
    this.part(".warning").textContent = this.warning;
    this.part<HTMLButtonElement>(".download").disabled = this.saves.current().files.size === 0;
    this.part("ul").replaceChildren(...copies.map(([path, copy]) => {
      const isOwn = path === this.saves.ownCopy;
      const kind = isOwn ? "This tab's saves" : copy.isRival ? "The other version" : "Replaced saves";
      const time = new Date(copy.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const row = document.createElement("li");
      row.append(
        Object.assign(document.createElement("span"), { textContent: `${kind}, ${time}` }),
        button("Use", () => void this.restartAfter(() => this.saves.useCopy(path))),
        button("Download", () => download(copy)),
        isOwn ? button("Use the other tab's", () => void this.restartAfter(() => this.saves.leaveCopy())) : this.deleteButton(path),
      );
      return row;
    }));
  }

  /** It takes two clicks, as an iframe may not be allowed `confirm`. */
  private deleteButton(path: string): HTMLButtonElement {
    return button("Delete", (first) => {
      const second = button("Delete for good", () => void this.saves.deleteCopy(path));
      first.replaceWith(second);
      second.focus();
    });
  }

  private async load(file: File): Promise<void> {
    let set: SaveSet;
    try {
      if (file.size > LARGEST_SET) throw new Error("it is too large to be a download of saves");
      set = decodeFor(this.saves.game, await file.text());
    } catch (error) {
      this.part(".failure").textContent = `${file.name} was not loaded: ${(error as Error).message}. Your saves are as they were.`;
      return;
    }
    await this.restartAfter(() => this.saves.load(set));
  }

  private async restartAfter(change: () => Promise<void>): Promise<void> {
    this.game.quit();
    this.dialog.close();
    await change();
    this.game.start();
  }
}
