// Keys, as events. A browser loses some releases, so this keeps what is held, and lets go for it.

import { isForInputMethod } from "./typing";

/** Where our name for a key is not the browser's in snake case. */
const KEY_NAMES: Record<string, string> = {
  Equal: "equals",
  Quote: "apostrophe",
  Backquote: "grave",
  BracketLeft: "left_bracket",
  BracketRight: "right_bracket",
  IntlBackslash: "iso_backslash",
  ContextMenu: "menu",
  NumpadSubtract: "keypad_minus",
  NumpadAdd: "keypad_plus",
  NumpadDecimal: "keypad_period",
  ControlLeft: "left_ctrl",
  ControlRight: "right_ctrl",
  ShiftLeft: "left_shift",
  ShiftRight: "right_shift",
  AltLeft: "left_alt",
  AltRight: "right_alt",
  MetaLeft: "left_super",
  MetaRight: "right_super",
};
const MODIFIERS = { Shift: "shiftKey", Control: "ctrlKey", Alt: "altKey", Meta: "metaKey" } as const;
const IS_APPLE = /^(Mac|iP)/.test(navigator.platform);

/** `code` is a key's position, whatever the layout. */
function keyName(code: string): string {
  const name = code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "keypad_");
  return KEY_NAMES[code] ?? name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
}

const isModifier = (key: string): key is keyof typeof MODIFIERS => key in MODIFIERS;

export class Keys {
  /** The `key` of each `code` that is down. */
  private readonly held = new Map<string, string>();
  /** Those that were let go on a guess. One that repeats was held after all. */
  private readonly doubted = new Set<string>();
  private modifierPressedAt = -Infinity;

  constructor(
    private readonly field: HTMLTextAreaElement,
    private readonly hasDevelopmentKeys: boolean,
    private readonly send: (event: string) => void,
  ) {
    // Only Chromium tells the layout, and not in an iframe. Elsewhere each key tells its own label when it is pressed.
    const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
    keyboard?.getLayoutMap().then((layout) => layout.forEach((typed, code) => this.label(code, typed)), () => undefined);
    field.addEventListener("keydown", (event) => this.press(event));
    field.addEventListener("keyup", (event) => {
      // Firefox gives the keyboard to its menu bar after a tap of Alt.
      if (event.key === "Alt") event.preventDefault();
      // A Mac tells of no release while Cmd is down, except of another modifier.
      if (event.key === "Meta" && IS_APPLE) this.letGo((key) => !isModifier(key));
      this.release(event.code);
    });
  }

  letGo(isMeant: (key: string, code: string) => boolean = () => true): void {
    for (const [code, key] of this.held) {
      if (!isMeant(key, code)) continue;
      this.release(code);
      this.doubted.add(code);
    }
  }

  /** Each event says which modifiers are really down, after a menu or one of the system's shortcuts has taken their release. */
  followModifiers(event: KeyboardEvent | MouseEvent): void {
    // Firefox holds a mouse's move back until the next frame, so it may come after a key that was pressed later.
    if (event instanceof MouseEvent && event.timeStamp <= this.modifierPressedAt) return;
    // Windows gives AltGr as Ctrl and Alt, and then denies both.
    if (event.getModifierState("AltGraph")) return;
    // X11 calls Alt "Meta" while Shift is down.
    this.letGo((key, code) => isModifier(key) && code.startsWith(key) && !event[MODIFIERS[key]]);
  }

  private press(event: KeyboardEvent): void {
    const { code, key } = event;
    const isEditable = !this.field.readOnly;
    if (isEditable && isForInputMethod(event)) return;
    const isEdit = key === "Enter" || key === "Backspace";
    if (!code || code === "Unidentified") {
      // A phone's keyboard gives these no place, and no release that can be relied on.
      if (isEdit) this.send(`press ${key.toLowerCase()}`);
    } else if (event.repeat && !this.doubted.has(code)) {
      this.send(`repeat ${keyName(code)}`);
    } else {
      if (isModifier(key)) this.modifierPressedAt = event.timeStamp;
      else this.followModifiers(event);
      if (this.held.has(code)) this.release(code);
      if (!event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) this.label(code, key.toLowerCase());
      this.held.set(code, key);
      this.doubted.delete(code);
      this.send(`down ${keyName(code)}`);
    }
    const isBrowsers = event.metaKey || (event.ctrlKey && key.length === 1 && key !== " ") ||
      (!this.hasDevelopmentKeys && ["F5", "F12"].includes(code));
    const isText = isEditable && !/^(F\d+|Tab|Arrow.*|Page.*|Home|End)$/.test(key);
    if (isEdit || (!isBrowsers && !isText)) event.preventDefault();
  }

  private release(code: string): void {
    this.held.delete(code);
    this.doubted.delete(code);
    this.send(`up ${keyName(code)}`);
  }

  private label(code: string, typed: string): void {
    this.send(`label ${keyName(code)} ${typed}`);
  }
}
