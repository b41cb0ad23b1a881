// Files that are looked at or listened to. What a browser cannot show, a small game does, so it is as a game will have it.

import { computed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { Game } from "../game/game";
import previewScript from "../game/preview.lua";
import { LONGEST_SIDE } from "../pixels/drawing";
import { extensionOf, type Kind } from "../project/paths";
import { changed, Content, mainOf } from "../project/project";
import type { Workspace } from "../workspace";
import { GameCover } from "./game-pane";
import { Mount, useUrl } from "./parts";

const SOUND_TYPES: Record<string, string> = { wav: "audio/wav", mp3: "audio/mpeg", flac: "audio/flac" };

export function PicturePreview({ path, content }: { path: string; content: Content }): JSX.Element {
  const url = useUrl(content.bytes, extensionOf(path) === "png" ? "image/png" : "image/jpeg");
  const caption = useSignal("");
  return (
    <figure class="preview">
      <img class="checked" src={url} alt={path} onError={() => (caption.value = "This picture is damaged.")}
        onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
          (caption.value = `${naturalWidth} × ${naturalHeight}. A PNG of up to ${LONGEST_SIDE} × ${LONGEST_SIDE} can be drawn on here.`)} />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export function SoundPreview({ workspace, path, content }: { workspace: Workspace; path: string; content: Content }): JSX.Element {
  const url = useUrl(content.bytes, SOUND_TYPES[extensionOf(path)] ?? "audio/ogg");
  const isBeyondBrowser = useSignal(false);
  if (isBeyondBrowser.value) return <RunningPreview workspace={workspace} path={path} kind="sound" />;
  return <div class="preview"><audio controls src={url} aria-label={path} onError={() => (isBeyondBrowser.value = true)} /></div>;
}

export function RunningPreview({ workspace, path, kind }: { workspace: Workspace; path: string; kind: Kind }): JSX.Element {
  const game = useMemo(() => {
    const [script, order] = [Content.of(previewScript), Content.of(JSON.stringify({ path, kind }))];
    const files = computed(() => changed(workspace.draft.files.value, [[mainOf(workspace.files), null], ["main.lua", script], [".preview.json", order]]));
    return new Game(() => ({ name: "Preview", files: files.peek(), saves: { space: "preview", name: "preview" } }));
  }, [path, kind]);
  useEffect(() => {
    void game.start();
    return () => game.quit();
  }, [game]);
  useEffect(() => game.reloadSoon(false), [workspace.draft.files.value]);
  const problem = game.problem.value;
  return (
    <div class="preview running">
      <Mount class="screen" element={game.element} />
      <GameCover game={game} />
      {problem && <div class="cover" role="alert"><p>{problem.message}</p>{problem.hint && <p>Try: {problem.hint}</p>}</div>}
    </div>
  );
}
