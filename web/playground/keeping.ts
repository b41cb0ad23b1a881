// Tells an author when their work is at risk, and asks before any of it is lost.

import { IS_SAFARI, IS_STORAGE_FLEETING, saveAs } from "../page/browser";
import { element } from "../page/stage";
import type { Draft } from "./draft";

const UNKEPT = "This browser is not keeping your changes: its storage is full or turned off.";

export class Keeping {
  private readonly banner = element("risk", HTMLElement);
  private readonly question = element("question", HTMLDialogElement);
  private draft: Draft | null = null;
  private dismissed = "";
  private answer: (isYes: boolean) => void = () => undefined;

  constructor(download: () => void) {
    const onClick = (id: string, action: () => void): void => element(id, HTMLButtonElement).addEventListener("click", action);
    onClick("question-download", download);
    onClick("question-yes", () => this.close(true));
    onClick("question-no", () => this.close(false));
    this.question.addEventListener("cancel", () => this.answer(false));
    onClick("risk-download", () => {
      const unreadable = this.draft?.isKept ? this.draft.unreadable : null;
      if (unreadable) saveAs(new File([unreadable.text], "unreadable-project.txt"));
      else download();
    });
    onClick("risk-dismiss", () => {
      this.dismissed = this.risk;
      this.banner.hidden = true;
    });
    window.addEventListener("beforeunload", (event) => {
      this.draft?.sync();
      if (this.draft && (!this.draft.isKept || (IS_STORAGE_FLEETING && this.draft.isStored))) event.preventDefault();
    });
  }

  show(draft: Draft): void {
    this.draft = draft;
    const { risk } = this;
    element("risk-text", HTMLElement).textContent = risk;
    element("risk-dismiss", HTMLElement).hidden = !draft.isKept;
    this.banner.hidden = risk === "" || (draft.isKept && risk === this.dismissed);
  }

  /** Whether another project may take the place of the open one. */
  async mayLeave(): Promise<boolean> {
    this.close(false);
    return (this.draft?.isKept ?? true) || this.ask(`${UNKEPT} If you open something else, they are lost.`, "Open it anyway");
  }

  mayRevert(): Promise<boolean> {
    return this.ask("Throw away your changes to this game?", "Throw them away");
  }

  private get risk(): string {
    if (!this.draft) return "";
    const { isKept, isStored, unreadable } = this.draft;
    if (!isKept) return `${UNKEPT} Download them before you leave.`;
    if (unreadable) return `Your earlier work on this game cannot be opened: ${unreadable.reason}. It is left as it is, and new changes are kept beside it.`;
    if (!isStored || !IS_SAFARI) return "";
    return `This browser may erase your work ${IS_STORAGE_FLEETING ? "when it closes" : "if you stay away for a week"}. Download it to be safe.`;
  }

  private ask(text: string, yes: string): Promise<boolean> {
    this.close(false);
    element("question-text", HTMLElement).textContent = text;
    element("question-yes", HTMLElement).textContent = yes;
    this.question.showModal();
    return new Promise((resolve) => (this.answer = resolve));
  }

  private close(isYes: boolean): void {
    this.question.close();
    this.answer(isYes);
  }
}
