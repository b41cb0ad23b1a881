// The running game, with its controls and its one timeline.

import { ChevronLeft, ChevronRight, Pause, Play, RotateCcw, ScanSearch, X } from "lucide-preact";
import type { JSX } from "preact";

import type { Pin } from "../../page/protocol";
import { sentence } from "../dialogs";
import type { Game } from "../game/game";
import { programProgress } from "../game/program";
import type { Workspace } from "../workspace";
import { Copyable, Failure, IconButton, Mount } from "./parts";

const COMMAND_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

export function ProgramProgress(): JSX.Element {
  const share = programProgress.value;
  return (
    <label class="loading">
      <progress value={share < 1 ? share : undefined} max={1} />
      {share < 1 ? `Loading gamehost, ${Math.floor(share * 100)}%` : "Starting"}
    </label>
  );
}

/** What shows in place of a game that is not running. */
export function GameCover({ game }: { game: Game }): JSX.Element | null {
  const phase = game.phase.value;
  const start = (): void => void game.start().then(() => game.focus());
  if (phase.is === "running") return null;
  if (phase.is === "loading") return <div class="cover"><ProgramProgress /></div>;
  if (phase.is === "failed") return <div class="cover"><Failure reason={sentence(phase.reason)} retry={start} /></div>;
  const why = game.lines.value.at(-1);
  return (
    <div class="cover">
      <p>The game has ended.</p>
      {why?.kind === "say" && <p class="dim">{why.text.replace(/^gamehost: /, "")}</p>}
      <button class="main" onClick={start}>Play again</button>
    </div>
  );
}

function Plot({ pin: { code, value, heights }, game }: { pin: Pin; game: Game }): JSX.Element {
  const steps = heights.map((height, place) => (height === null ? "" : `${(heights[place - 1] ?? null) === null ? "M" : "L"}${place} ${1 - height}`));
  return (
    <div class="plot">
      <svg viewBox={`0 0 ${Math.max(heights.length - 1, 1)} 1`} preserveAspectRatio="none" aria-hidden><path d={steps.join("")} /></svg>
      <code>{code} = {value}</code>
      <IconButton icon={X} label={`Unpin ${code}`} onClick={() => game.unpin(code)} />
    </div>
  );
}

function Timeline({ game, isDisabled }: { game: Game; isDisabled: boolean }): JSX.Element {
  const [{ tick, first, last }, { reloads, slow, looped }] = [game.status.value, game.marks.value];
  const share = (at: number): number => (100 * (at - first)) / Math.max(last - first, 1);
  const marks = (ticks: number[], kind: string): JSX.Element => (
    <path class={kind} d={ticks.filter((at) => at >= first && at <= last).map((at) => `M${share(at).toFixed(2)} 0v1`).join("")} />
  );
  const [from, to] = looped ?? [first, tick];
  return (
    <>
      <div class="timeline" title="Drag to rewind. Yellow marks are edits, and red ones slow frames">
        <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden>
          <rect class="track" y={0.35} width={100} height={0.3} />
          <rect class={looped ? "looped" : "played"} x={share(from)} y={0.35} width={Math.max(share(to) - share(from), 0)} height={0.3} />
          {marks(slow, "slow")}
          {marks(reloads, "reload")}
        </svg>
        <input type="range" aria-label="Timeline" min={first} max={last} value={tick} disabled={isDisabled} onInput={({ currentTarget }) => game.seek(currentTarget.valueAsNumber)} />
      </div>
      <output id="tick" aria-label="Tick" aria-live="off">{tick}</output>
    </>
  );
}

export function GamePane({ workspace: { game } }: { workspace: Workspace }): JSX.Element {
  const [room, isPaused] = [game.room.value, game.isPaused.value];
  // A room's time is everyone's.
  const isFixed = room !== null || game.phase.value.is !== "running";
  const step = (ticks: number): void => game.seek(game.status.value.tick + ticks);
  const inspect = (): void => {
    game.press("f2");
    game.focus();
  };
  return (
    <section class="game-pane" aria-label="Game">
      <div class="playfield">
        <Mount class="screen" element={game.element} />
        <GameCover game={game} />
      </div>
      <p class="keys" style={{ visibility: game.phase.value.is === "running" ? undefined : "hidden" }}>
        {isPaused ? "Paused. Click the picture to see which line drew it" : (
          <>
            <span class="outside">Click the game, or press <kbd>{COMMAND_KEY}</kbd> <kbd>Enter</kbd>, to play</span>
            <span class="inside">The game has the keyboard. <kbd>{COMMAND_KEY}</kbd> <kbd>Enter</kbd> goes back to the code</span>
          </>
        )}
      </p>
      {room && (
        <div class="room">
          {room.is_open ? <Copyable text={room.link} label="The link to this room" button="Copy" isMain /> : <p>Opening the room…</p>}
          <button onClick={() => void game.start()}>Leave</button>
        </div>
      )}
      <div class="controls">
        {game.marks.value.pins.map((pin) => <Plot key={pin.code} pin={pin} game={game} />)}
        <IconButton icon={isPaused ? Play : Pause} label={isPaused ? "Play" : "Pause"} keys="F6" disabled={isFixed} onClick={() => game.togglePause()} />
        <IconButton icon={ChevronLeft} label="One tick back" keys="F7" disabled={isFixed} onClick={() => step(-1)} />
        <IconButton icon={ChevronRight} label="One tick forward" keys="F8" disabled={isFixed} onClick={() => step(1)} />
        <Timeline game={game} isDisabled={isFixed} />
        <IconButton icon={ScanSearch} label="Look inside the world" keys="F2" onClick={inspect} />
        <button class="restart" title="Restart (F5)" aria-label="Restart" onClick={() => game.restart()}><RotateCcw size={15} /><span>Restart</span></button>
      </div>
    </section>
  );
}
