// A game that came by a link, alone in the window.

import { useSignal } from "@preact/signals";
import { Code, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { Game } from "../game/game";
import { program } from "../game/program";
import icon from "../icon.svg";
import type { Project } from "../project/project";
import { GameCover, ProgramProgress } from "./game-pane";
import { Button, Failure, Mount, useLoaded } from "./parts";

export function Playing({ project, code }: { project: Project; code: string }): JSX.Element {
  const game = useMemo(() => new Game(() => project), [project]);
  const [loading, hasBegun] = [useLoaded(program), useSignal(false)];
  useEffect(() => () => game.quit(), [game]);
  // A browser allows sound only after a click.
  const begin = (): void => {
    hasBegun.value = true;
    game.restart();
  };
  return (
    <main class="playing">
      <Mount class="screen" element={game.element} />
      {hasBegun.value ? <GameCover game={game} /> : (
        <div class="cover">
          <img src={icon} alt="" width={72} height={72} />
          <h1>{project.name}</h1>
          {loading.failure !== undefined ? <Failure reason={loading.failure} retry={loading.again} />
            : loading.value ? <Button class="main large" icon={Play} label="Play" ref={(button) => button?.focus()} onClick={begin} /> : <ProgramProgress />}
        </div>
      )}
      <a class="see-code" href={`#code=${code}`}><Code size={15} />See the code</a>
    </main>
  );
}
