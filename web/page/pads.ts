// Gamepads, as events.

/** In the order of the standard mapping. The triggers are axes to us. */
const BUTTONS = "a b x y left_shoulder right_shoulder left_trigger right_trigger back start left_thumb right_thumb up down left right guide".split(" ");
const AXES = ["left_x", "left_y", "right_x", "right_y"];
/** An axis is rounded to this many steps each way, so that a resting stick's noise does not fill replays. */
const AXIS_STEPS = 64;
/** In seconds. A browser refuses more. */
const LONGEST_RUMBLE = 5;

function connected(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // An iframe may not be allowed them.
    return [];
  }
}

/** Pads count from 1. Many pads, and some browsers, cannot rumble. */
export function rumble(number: number, strength: number, seconds: number): void {
  const motors = connected()[number - 1]?.vibrationActuator as Partial<GamepadHapticActuator> | null | undefined;
  const effect = { duration: Math.min(seconds, LONGEST_RUMBLE) * 1000, strongMagnitude: strength, weakMagnitude: strength };
  motors?.playEffect?.("dual-rumble", effect).catch(() => undefined);
}

export class Pads {
  /** What is not at rest. */
  private values = new Map<string, number>();
  private readonly models = new Map<number, string>();

  /** What has changed since the last call. A pad that has gone lets go of everything. */
  poll(): string[] {
    const now = new Map<string, number>();
    const events: string[] = [];
    const pads = connected();
    for (const [index, model] of this.models) {
      if (pads.some((pad) => pad?.connected && pad.index === index && pad.id === model)) continue;
      this.models.delete(index);
      events.push(`unplug ${index + 1}`);
    }
    for (const pad of pads) {
      if (!pad?.connected) continue;
      if (this.models.get(pad.index) !== pad.id) {
        this.models.set(pad.index, pad.id);
        // Chromium writes "Vendor: 054c", and the others begin with it.
        events.push(`pad ${pad.index + 1} ${/(?:^|Vendor: )([0-9a-f]{3,4})\b/.exec(pad.id)?.[1] ?? "0"}`);
      }
      const note = (name: string, value = 0): void => {
        const rounded = Math.round(value * AXIS_STEPS) / AXIS_STEPS;
        if (rounded !== 0) now.set(`pad${pad.index + 1}_${name}`, rounded);
      };
      for (const [place, name] of AXES.entries()) note(name, pad.axes[place]);
      for (const [place, name] of BUTTONS.entries()) {
        const button = pad.buttons[place];
        note(name, name.endsWith("trigger") ? button?.value : Number(button?.pressed ?? false));
      }
    }
    for (const name of new Set([...this.values.keys(), ...now.keys()])) {
      const value = now.get(name) ?? 0;
      if (value === this.values.get(name)) continue;
      const isAxis = /(left|right)_(x|y|trigger)$/.test(name);
      events.push(isAxis ? `axis ${name} ${value}` : `${value ? "down" : "up"} ${name}`);
    }
    this.values = now;
    return events;
  }
}
