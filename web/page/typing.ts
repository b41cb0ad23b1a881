// Typed text, as events.
//
// An input method or a phone's keyboard says little through keys. It edits the field, and may go back over what it has
// written, to correct a word or to build a syllable. So the game is sent each change to the field.

/** The field starts with this, since some keyboards tell of Backspace only by erasing something. */
const START = " ";
const LONGEST_KEPT = 200;
/** The `keyCode` of a key that an input method has taken. */
const TAKEN = 229;

/** Safari ends a composition before it tells of the Enter that ended it, which only its `keyCode` then gives away. */
export const isForInputMethod = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === TAKEN;

/** As many as it takes Backspaces to erase. */
function countLetters(text: string): number {
  return [...(Intl.Segmenter ? new Intl.Segmenter().segment(text) : text)].length;
}

export class Typing {
  private isOn = false;
  private isComposing = false;
  /** The field's text, as the game last heard of it. */
  private sent = START;

  constructor(
    private readonly field: HTMLTextAreaElement,
    private readonly send: (event: string) => void,
  ) {
    this.reset();
    field.addEventListener("keydown", (event) => this.press(event));
    field.addEventListener("paste", (event) => {
      event.preventDefault();
      if (this.isOn) this.type(event.clipboardData?.getData("text/plain") ?? "");
      this.reset();
    });
    field.addEventListener("input", (event) => {
      if (event instanceof InputEvent && event.inputType.startsWith("history")) this.reset();
      else if (!this.isComposing) this.sendChange();
    });
    field.addEventListener("compositionstart", () => this.setComposing(true));
    field.addEventListener("compositionend", () => {
      this.setComposing(false);
      this.sendChange();
    });
  }

  /** Unless it `composes`, the field is not editable, so no input method starts, and text comes from the keys. */
  set(on: boolean, composes: boolean): void {
    this.isOn = on;
    this.field.readOnly = !(on && composes);
    this.reset();
  }

  /** Android composes even plain words, and a tap on "OK" must not lose the last of them. */
  finish(): void {
    this.sendChange();
    this.reset();
  }

  /** The game's own text may have changed, or its caret moved, so nothing earlier may be corrected. */
  private reset(): void {
    this.setComposing(false);
    this.field.value = this.sent = START;
    this.field.setSelectionRange(START.length, START.length);
  }

  private setComposing(on: boolean): void {
    this.isComposing = on;
    this.field.classList.toggle("composing", on);
  }

  private press(event: KeyboardEvent): void {
    const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    const types = [...event.key].length === 1 && !isShortcut;
    if (this.field.readOnly) {
      if (this.isOn && types) this.type(event.key);
    } else if (!isForInputMethod(event)) {
      const isSelected = this.field.selectionStart !== this.field.selectionEnd;
      if (isSelected || !(types || /^(Shift|Alt|AltGraph|Dead|Unidentified)$/.test(event.key))) this.reset();
    }
  }

  private sendChange(): void {
    const hasStart = this.field.value.startsWith(START);
    const [before, now] = [[...this.sent], [...this.field.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    // With nothing of the game's to erase, the loss of the start is a Backspace. Beside other text, it was only in the way.
    const from = same === 0 && (before.length > 1 || now.length > 0) ? 1 : same;
    for (let count = countLetters(before.slice(from).join("")); count > 0; count--) this.send("press backspace");
    const lines = now.slice(same).join("").split("\n");
    for (const [place, line] of lines.entries()) {
      if (place > 0) this.send("press enter");
      this.type(line);
    }
    this.sent = this.field.value;
    if (!hasStart || lines.length > 1 || now.length > LONGEST_KEPT) this.reset();
  }

  private type(text: string): void {
    if (text) this.send(`text ${JSON.stringify(text)}`);
  }
}
