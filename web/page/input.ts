// All of a player's input, as the events of an input file. The mouse, touch and the focus are handled here.

import { Keys } from "./keys";
import { Pads } from "./pads";
import { Typing } from "./typing";
import { Wheel } from "./wheel";

/** By `MouseEvent.button`, each with its bit of `MouseEvent.buttons`. */
const MOUSE_BUTTONS = [["mouse_left", 1], ["mouse_middle", 4], ["mouse_right", 2], ["mouse_back", 8], ["mouse_forward", 16]] as const;
const RIGHT_BUTTON = 2;
const IS_FIREFOX = navigator.userAgent.includes("Firefox/");
const MENU_OPENS_AT = navigator.platform.startsWith("Win") ? "mouseup" : "mousedown";

/** Whether the last thing to press on the page was a finger, as on the button that started the game. */
let wasTouched = false;
window.addEventListener("pointerdown", (event) => (wasTouched = event.pointerType === "touch"), { capture: true });

export class Input {
  readonly pads: Pads;
  private events: string[] = wasTouched ? ["finger landed"] : [];
  private readonly keys: Keys;
  private readonly typing: Typing;
  private readonly wheel = new Wheel();
  /** The mouse's buttons that are down, as in `MouseEvent.buttons`. */
  private buttons = 0;
  private hasFocus = true;
  private isRefocusing = false;
  /** Whether the field has become editable since it last took the focus. */
  private owesKeyboard = false;

  /** `field` has the keyboard while the game does. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly field: HTMLTextAreaElement,
    hasDevelopmentKeys: boolean,
    warn: (text: string) => void,
    signal: AbortSignal,
  ) {
    const send = (event: string): void => void this.events.push(event);
    this.pads = new Pads(warn);
    this.keys = new Keys(field, hasDevelopmentKeys, send);
    this.typing = new Typing(field, send);
    field.addEventListener("focus", () => this.setFocus(true));
    field.addEventListener("blur", () => this.setFocus(false));
    this.watchMouse(signal);
    this.watchTouch();
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
  }

  press(key: string): void {
    this.events.push(`down ${key}`, `up ${key}`);
  }

  setTextInput(on: boolean, composes: boolean): void {
    const wasEditable = !this.field.readOnly;
    this.typing.set(on, composes);
    if (wasEditable === !this.field.readOnly) return;
    this.owesKeyboard = !wasEditable;
    // After a quick tap there is no finger left to lift. Most phones still allow it then.
    if (wasTouched) this.refocus();
  }

  take(): string[] {
    const events = this.hasFocus ? this.events.concat(this.pads.poll()) : this.events;
    this.events = [];
    return events;
  }

  private watchMouse(signal: AbortSignal): void {
    const { canvas } = this;
    // Pointer events report only the first of a mouse's buttons.
    canvas.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus();
      this.typing.finish();
      const [name, bit] = MOUSE_BUTTONS[event.button] ?? ["", 0];
      this.buttons |= bit;
      this.events.push(`mouse ${this.position(event)}`, `down ${name}`);
      this.expectMenu(event);
    });
    window.addEventListener("mouseup", (event) => {
      this.releaseButtons(MOUSE_BUTTONS[event.button]?.[1] ?? 0);
      if (event.target !== canvas) return;
      event.preventDefault();
      this.expectMenu(event);
    }, { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const notches = this.wheel.turn(event);
      if (notches !== 0) this.events.push(`wheel ${notches}`);
    }, { passive: false });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch") return;
      this.events.push(`mouse ${this.position(event)}`);
      // A release that went to a menu or to another page.
      if (event.buttons === 0) this.releaseButtons(this.buttons);
      this.keys.followModifiers(event);
    });
  }

  /** Firefox lets no page stop the menu of a right click with Shift, or know of it. The menu takes every release. */
  private expectMenu(event: MouseEvent): void {
    if (!IS_FIREFOX || event.type !== MENU_OPENS_AT || event.button !== RIGHT_BUTTON || !event.shiftKey) return;
    this.releaseButtons(this.buttons);
    this.keys.letGo();
  }

  private releaseButtons(bits: number): void {
    for (const [name, bit] of MOUSE_BUTTONS) if (bits & bit) this.events.push(`up ${name}`);
    this.buttons &= ~bits;
  }

  private watchTouch(): void {
    const { canvas } = this;
    const move = (event: PointerEvent): void => {
      if (event.pointerType === "touch") this.events.push(`touch ${event.pointerId >>> 0} ${this.position(event)}`);
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") return;
      // Or the browser would send the same touch again, as the mouse.
      event.preventDefault();
      this.focus();
      this.typing.finish();
      move(event);
    });
    canvas.addEventListener("pointermove", move);
    for (const kind of ["pointerup", "pointercancel"] as const) {
      canvas.addEventListener(kind, (event) => {
        if (event.pointerType === "touch") this.events.push(`lift ${event.pointerId >>> 0}`);
      });
    }
    // Only this keeps an iPhone's magnifying glass from a finger that is held still. A pen needs its mouse events.
    canvas.addEventListener("touchstart", (event) => {
      if (wasTouched && event.cancelable) event.preventDefault();
    }, { passive: false });
    canvas.addEventListener("touchend", () => this.raiseKeyboard());
  }

  /** A phone shows its keyboard only when an editable field takes the focus, and an iPhone only during a touch. */
  private raiseKeyboard(): void {
    if (this.owesKeyboard) this.refocus();
    this.owesKeyboard = false;
  }

  /** The game hears nothing of it. */
  private refocus(): void {
    if (document.activeElement !== this.field || !document.hasFocus()) return;
    this.isRefocusing = true;
    this.field.blur();
    this.focus();
    this.isRefocusing = false;
  }

  private setFocus(on: boolean): void {
    if (this.isRefocusing) return;
    this.hasFocus = on;
    if (!on) this.keys.letGo();
    this.events.push(`focus ${on ? "on" : "off"}`);
  }

  /** In device pixels. */
  private position(event: MouseEvent): string {
    const box = this.canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * this.canvas.width) / box.width;
    const y = ((event.clientY - box.top) * this.canvas.height) / box.height;
    return `${x} ${y}`;
  }
}
