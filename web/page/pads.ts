// Gamepads, as events.

/** In the order of the standard mapping. The triggers are axes to us. */
const BUTTONS = "a b x y left_shoulder right_shoulder left_trigger right_trigger back start left_thumb right_thumb up down left right guide".split(" ");
const AXES = ["left_x", "left_y", "right_x", "right_y"];
/** An axis is rounded to this many steps each way, so that a resting stick's noise does not fill replays. */
const AXIS_STEPS = 64;
/** In seconds. A browser refuses more. */
const LONGEST_RUMBLE = 5;

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // An iframe may not be allowed them.
    return [];
  }
}

/** Two of one model differ only in their index, and an index is used again. */
const identity = (pad: Gamepad): string => `${pad.index} ${pad.id}`;

export class Pads {
  /** What is not at rest. */
  private values = new Map<string, number>();
  /** From 1, by identity. A browser's index also counts the devices that are left out. */
  private readonly numbers = new Map<string, number>();
  private readonly leftOut = new Set<string>();

  constructor(private readonly warn: (text: string) => void) {}

  /** Many pads, and some browsers, cannot rumble. */
  rumble(number: number, strength: number, seconds: number): void {
    const pad = connected().find((pad) => this.numbers.get(identity(pad)) === number);
    const motors = pad?.vibrationActuator as Partial<GamepadHapticActuator> | null | undefined;
    const effect = { duration: Math.min(seconds, LONGEST_RUMBLE) * 1000, strongMagnitude: strength, weakMagnitude: strength };
    motors?.playEffect?.("dual-rumble", effect).catch(() => undefined);
  }

  /** What has changed since the last call. A pad that has gone lets go of everything. */
  poll(): string[] {
    const now = new Map<string, number>();
    const events: string[] = [];
    const pads = this.readable();
    for (const [known, number] of this.numbers) {
      if (pads.some((pad) => identity(pad) === known)) continue;
      this.numbers.delete(known);
      events.push(`unplug ${number}`);
    }
    for (const pad of pads) {
      let number = this.numbers.get(identity(pad));
      if (number === undefined) {
        for (number = 1; [...this.numbers.values()].includes(number); ) number++;
        this.numbers.set(identity(pad), number);
        // Chromium writes "Vendor: 054c", and the others begin with it.
        events.push(`pad ${number} ${/(?:^|Vendor: )([0-9a-f]{3,4})\b/.exec(pad.id)?.[1] ?? "0"}`);
      }
      const note = (name: string, value = 0): void => {
        const rounded = Math.round(value * AXIS_STEPS) / AXIS_STEPS;
        if (rounded !== 0) now.set(`pad${number}_${name}`, rounded);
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

  /** Any other has its buttons in an order of its own, and a trigger or a pedal at rest would be a stick held over. */
  private readable(): Gamepad[] {
    const pads = connected();
    for (const { id, mapping } of pads) {
      if (mapping === "standard" || this.leftOut.has(id)) continue;
      this.leftOut.add(id);
      this.warn(`The pad "${id}" is not used: this browser does not know its buttons. Another browser may, or another mode of the pad.`);
    }
    return pads.filter((pad) => pad.mapping === "standard");
  }
}
