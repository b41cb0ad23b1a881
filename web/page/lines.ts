// A game's prints and warnings, at a pace that a console or a page can show. A step may print 100,000 lines, and each
// would otherwise hold up the tab. Of a flood, this passes on the start, the end, and how many lines were between.

export interface Line {
  kind: "print" | "say";
  text: string;
}

/** In lines. A long one counts as one more for each `LETTERS_A_LINE`. */
const AT_ONCE = 2000;
const A_SECOND = 1000;
const LETTERS_A_LINE = 100;
/** Of each kind, so that prints cannot push out an error. */
const LAST_KEPT = 8;
const FLOOD_PAUSE_MS = 250;

export class Lines {
  private allowance = AT_ONCE;
  private countedAt = performance.now();
  private readonly ready: Line[] = [];
  /** The end of a flood, so far. */
  private last: Line[] = [];
  private skipped = 0;
  private timer = 0;

  /** `show` is never called during `add`. */
  constructor(private readonly show: (lines: Line[]) => void) {}

  add(line: Line): void {
    if (this.last.length === 0 && this.spend(1 + line.text.length / LETTERS_A_LINE)) {
      if (this.ready.push(line) === 1) queueMicrotask(() => this.showReady());
      return;
    }
    if (this.last.push(line) === 1) this.timer = setTimeout(() => this.flush(), FLOOD_PAUSE_MS);
    const ofKind = this.last.filter(({ kind }) => kind === line.kind);
    if (ofKind.length > LAST_KEPT) {
      this.last = this.last.filter((other) => other !== ofKind[0]);
      this.skipped++;
    }
  }

  flush(): void {
    clearTimeout(this.timer);
    const count = this.skipped === 1 ? "1 line is" : `${this.skipped.toLocaleString("en")} lines are`;
    if (this.skipped > 0) this.ready.push({ kind: "print", text: `(${count} left out here: they came too fast to show)` });
    this.ready.push(...this.last);
    [this.last, this.skipped] = [[], 0];
    this.showReady();
  }

  private spend(cost: number): boolean {
    const now = performance.now();
    this.allowance = Math.min(this.allowance + ((now - this.countedAt) / 1000) * A_SECOND, AT_ONCE);
    this.countedAt = now;
    if (cost > this.allowance) return false;
    this.allowance -= cost;
    return true;
  }

  private showReady(): void {
    if (this.ready.length > 0) this.show(this.ready.splice(0));
  }
}
