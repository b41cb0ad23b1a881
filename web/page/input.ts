// Keys, the mouse and touch, as the events of an input file.

import { Pads } from "./pads";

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
/** By `MouseEvent.button`. */
const MOUSE_BUTTONS = ["mouse_left", "mouse_middle", "mouse_right", "mouse_back", "mouse_forward"];
/** By `WheelEvent.deltaMode`: pixels, lines and pages. */
const WHEEL_UNITS_A_NOTCH = [100, 3, 1];

/** Whether the last thing to press on the page was a finger, as on the button that started the game. */
let wasTouched = false;
window.addEventListener("pointerdown", (event) => (wasTouched = event.pointerType === "touch"), { capture: true });

/** `code` is a key's position, whatever the layout. */
function keyName(code: string): string {
  const name = code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "keypad_");
  return KEY_NAMES[code] ?? name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
}

export class Input {
  private events: string[] = wasTouched ? ["finger landed"] : [];
  private readonly pads = new Pads();
  private wheel = 0;
  private hasFocus = true;
  private isRefocusing = false;
  /** Whether text input has come on since the field last took the focus. */
  private owesKeyboard = false;

  /** `field` has the keyboard while the game does. It is editable only while the game reads text. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly field: HTMLTextAreaElement,
    hasDevelopmentKeys: boolean,
    signal: AbortSignal,
  ) {
    // Only Chromium tells the layout, and not in an iframe. Elsewhere each key tells its own label when it is pressed.
    const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
    keyboard?.getLayoutMap().then((layout) => layout.forEach((typed, code) => this.label(code, typed)), () => undefined);
    field.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      // A phone's keyboard gives these no place, and no release that can be relied on.
      if (!event.code && ["Enter", "Backspace"].includes(event.key)) this.events.push(`press ${event.key.toLowerCase()}`);
      if (!event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) this.label(event.code, event.key.toLowerCase());
      this.events.push(`${event.repeat ? "repeat" : "down"} ${keyName(event.code)}`);
      const isBrowsers = event.metaKey || (event.ctrlKey && event.key.length === 1 && event.key !== " ") ||
        (!hasDevelopmentKeys && ["F5", "F12"].includes(event.code));
      const isText = !field.readOnly && !/^(F\d+|Tab|Enter|Arrow.*|Page.*|Home|End)$/.test(event.key);
      if (!isBrowsers && !isText) event.preventDefault();
    });
    field.addEventListener("keyup", (event) => this.events.push(`up ${keyName(event.code)}`));
    const takeText = (event: Event): void => {
      if (event instanceof InputEvent && event.isComposing) return;
      if (field.value) this.events.push(`text ${JSON.stringify(field.value)}`);
      field.value = "";
    };
    field.addEventListener("input", takeText);
    field.addEventListener("compositionend", takeText);
    field.addEventListener("focus", () => this.setFocus(true));
    field.addEventListener("blur", () => this.setFocus(false));

    // Pointer events report only the first of a mouse's buttons.
    canvas.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus();
      this.events.push(`mouse ${this.position(event)}`, `down ${MOUSE_BUTTONS[event.button] ?? ""}`);
    });
    window.addEventListener("mouseup", (event) => {
      if (event.target === canvas) event.preventDefault();
      this.events.push(`up ${MOUSE_BUTTONS[event.button] ?? ""}`);
    }, { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });

    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") return;
      // Or the browser would send the same touch again, as the mouse.
      event.preventDefault();
      this.focus();
      this.move(event);
    });
    canvas.addEventListener("pointermove", (event) => this.move(event));
    for (const kind of ["pointerup", "pointercancel"] as const) {
      canvas.addEventListener(kind, (event) => {
        if (event.pointerType === "touch") this.events.push(`lift ${event.pointerId >>> 0}`);
      });
    }
    canvas.addEventListener("touchend", () => this.raiseKeyboard());
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  press(key: string): void {
    this.events.push(`down ${key}`, `up ${key}`);
  }

  setTextInput(on: boolean): void {
    this.field.readOnly = !on;
    this.owesKeyboard = on;
    // After a quick tap there is no finger left to lift. Most phones still allow it then.
    if (wasTouched) this.refocus();
  }

  /** A phone shows its keyboard only when an editable field takes the focus, and an iPhone only during a touch. */
  private raiseKeyboard(): void {
    if (this.owesKeyboard) this.refocus();
    this.owesKeyboard = false;
  }

  /** The game hears nothing of it. */
  private refocus(): void {
    if (document.activeElement !== this.field) return;
    this.isRefocusing = true;
    this.field.blur();
    this.focus();
    this.isRefocusing = false;
  }

  take(): string[] {
    const events = this.hasFocus ? this.events.concat(this.pads.poll()) : this.events;
    this.events = [];
    return events;
  }

  private label(code: string, typed: string): void {
    this.events.push(`label ${keyName(code)} ${typed}`);
  }

  private setFocus(on: boolean): void {
    if (this.isRefocusing) return;
    this.hasFocus = on;
    this.events.push(`focus ${on ? "on" : "off"}`);
  }

  private move(event: PointerEvent): void {
    const what = event.pointerType === "touch" ? `touch ${event.pointerId >>> 0}` : "mouse";
    this.events.push(`${what} ${this.position(event)}`);
  }

  /** A trackpad's many small moves add up to whole notches. */
  private turnWheel(event: WheelEvent): void {
    event.preventDefault();
    this.wheel -= event.deltaY / (WHEEL_UNITS_A_NOTCH[event.deltaMode] ?? 1);
    const notches = Math.trunc(this.wheel);
    this.wheel -= notches;
    if (notches !== 0) this.events.push(`wheel ${notches}`);
  }

  /** In device pixels. */
  private position(event: MouseEvent): string {
    const box = this.canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * this.canvas.width) / box.width;
    const y = ((event.clientY - box.top) * this.canvas.height) / box.height;
    return `${x} ${y}`;
  }
}
