// A wheel's turns, in notches.

/** In `wheelDeltaY`, which is the one measure that depends on neither the browser nor how far its user likes to scroll. */
const NOTCH = 120;
/** A Mac gives a mouse's notch as this many pixels, or a multiple when it spins. */
const MAC_NOTCH = 4.000244140625;
/** By `deltaMode`: pixels, lines and pages. */
const UNITS_A_NOTCH = [100, 3, 1];
/** Events further apart than this are separate turns. */
const PAUSE_MS = 200;

export class Wheel {
  /** A trackpad's many small moves add up to whole notches. */
  private rest = 0;
  private notch = NOTCH;
  private lastAt = -Infinity;

  turn(event: WheelEvent & { wheelDeltaY?: number }): number {
    const { deltaY, deltaMode, timeStamp } = event;
    if (deltaY === 0) return 0;
    if (deltaY % MAC_NOTCH === 0) return -Math.sign(deltaY);
    const moved = event.wheelDeltaY || (-deltaY * NOTCH) / (UNITS_A_NOTCH[deltaMode] ?? 1);
    if (timeStamp - this.lastAt > PAUSE_MS) {
      // Chromium divides by the page's zoom, which it does not tell. A wheel starts with one notch, and a trackpad with far less.
      const size = Math.abs(moved);
      this.notch = size >= NOTCH / 2 && size < NOTCH * 2 ? size : NOTCH;
    }
    this.lastAt = timeStamp;
    // What was left over must not eat into a notch the other way.
    this.rest = moved * this.rest < 0 ? moved : this.rest + moved;
    const notches = Math.trunc(this.rest / this.notch);
    this.rest -= notches * this.notch;
    return notches;
  }
}
