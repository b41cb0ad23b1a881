// Where the files, the editor, the game and the panels go. A small screen shows the game and one other part.

import { signal, type Signal } from "@preact/signals";
import { BookOpen, Code, FlaskConical, Folder, Gamepad2, type LucideIcon, SquareTerminal } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { Reference } from "../help/reference";
import { keepForOffline } from "../offline/register";
import type { Panel, Part, Workspace } from "../workspace";
import { FileList } from "./file-list";
import { FileView, ProblemBar } from "./file-view";
import { GamePane } from "./game-pane";
import { Header, Risk } from "./header";
import { Output } from "./output";
import { Button } from "./parts";
import { Tests } from "./tests";

const PARTS: [Part, string, LucideIcon][] = [["game", "Game", Gamepad2], ["code", "Code", Code], ["files", "Files", Folder]];
const PANELS: [Panel, string, LucideIcon][] = [["output", "Output", SquareTerminal], ["tests", "Tests", FlaskConical], ["reference", "Reference", BookOpen]];

/** In hundredths of the window, from its right and its bottom. Nothing until it has been dragged. */
const [sideWidth, panelHeight] = [signal<number | null>(null), signal<number | null>(null)];

function Splitter({ share, isUpright }: { share: Signal<number | null>; isUpright: boolean }): JSX.Element {
  const moveTo = ({ x, y }: { x: number; y: number }, by = 0): void => {
    share.value = Math.min(Math.max(100 * (1 - (isUpright ? x / innerWidth : y / innerHeight)) + by, 10), 70);
  };
  return (
    <div class={isUpright ? "splitter upright" : "splitter flat"} role="separator" tabIndex={0} aria-valuenow={Math.round(share.value ?? (isUpright ? 42 : 27))}
      aria-label={isUpright ? "The game's width" : "The panel's height"} aria-orientation={isUpright ? "vertical" : "horizontal"}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && moveTo(event)}
      onKeyDown={({ key, currentTarget }) => key.startsWith("Arrow") && moveTo(currentTarget.getBoundingClientRect(), /Left|Up/.test(key) ? 3 : -3)} />
  );
}

function Panels({ workspace }: { workspace: Workspace }): JSX.Element {
  const shown = workspace.panel.value;
  return (
    <section class="panels" aria-label="Output, tests and reference">
      <div class="tabs" role="tablist">
        {PANELS.map(([panel, label, icon]) => (
          <Button key={panel} role="tab" icon={icon} label={label} aria-selected={panel === shown} onClick={() => (workspace.panel.value = panel)} />
        ))}
      </div>
      <div class="panel" role="tabpanel">
        {shown === "output" ? <Output game={workspace.game} /> : shown === "tests" ? <Tests workspace={workspace} /> : <Reference workspace={workspace} />}
      </div>
    </section>
  );
}

export function Editing({ workspace }: { workspace: Workspace }): JSX.Element {
  const [part, panel, isLoaded] = [workspace.part.value, workspace.panel.value, workspace.game.phase.value.is === "running"];
  // Not before the game runs, whose download it would slow.
  useEffect(() => void (isLoaded && keepForOffline()), [isLoaded]);
  const style = { "--side": sideWidth.value === null ? undefined : `${sideWidth.value}vw`, "--panel": panelHeight.value === null ? undefined : `${panelHeight.value}dvh` };
  return (
    <div class="editing" data-part={part} data-panel={panel} style={style}>
      <div class="top"><Header workspace={workspace} /><Risk workspace={workspace} /></div>
      <FileList workspace={workspace} />
      <div class="middle"><FileView workspace={workspace} /><div class="problems" aria-live="polite"><ProblemBar workspace={workspace} /></div></div>
      <Splitter share={sideWidth} isUpright />
      <GamePane workspace={workspace} />
      <Splitter share={panelHeight} isUpright={false} />
      <Panels workspace={workspace} />
      <nav class="switcher" aria-label="Parts">
        {PARTS.map(([each, label, icon]) => (
          <Button key={each} icon={icon} label={label} aria-pressed={part === each} onClick={() => (workspace.part.value = each)} />
        ))}
        {PANELS.map(([each, label, icon]) => (
          <Button key={each} icon={icon} label={label} aria-pressed={part === "panel" && panel === each} onClick={() => workspace.showPanel(each)} />
        ))}
      </nav>
    </div>
  );
}
