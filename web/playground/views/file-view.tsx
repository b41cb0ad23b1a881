// The file that is showing, in whatever edits or previews its kind.

import { PencilLine, Trash2, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";

import { saveAs } from "../../page/browser";
import type { Problem } from "../../page/protocol";
import { deleteFile, renameFile } from "../file-actions";
import { PixelEditor } from "../pixels/pixel-editor";
import { sizeOfPng } from "../pixels/png";
import { type Kind, kindOf, size } from "../project/paths";
import { type Content, isMain, type Language } from "../project/project";
import { quoted } from "../project/templates";
import type { Workspace } from "../workspace";
import { Copyable, IconButton, Mount } from "./parts";
import { PicturePreview, RunningPreview, SoundPreview } from "./previews";

const RUN_TO_PREVIEW: Kind[] = ["sheet", "module", "font", "map"];

/** A line of Lua that uses the file. */
function usage(path: string, kind: Kind, { bytes }: Content): string | undefined {
  const name = quoted(path);
  const isTiny = sizeOfPng(bytes)?.every((side) => side <= 32);
  const lines: Partial<Record<Kind, string>> = {
    picture: `gfx.sprite(${name}, 100, 100${isTiny ? ", { scale = 4 }" : ""})`,
    sheet: `gfx.sprite(${name}, 100, 100, { time = clock.seconds() })`,
    sound: `sound.play(${name})`,
    module: path.endsWith("json") ? `sound.play(${name})` : `sound.music(${name})`,
    font: `gfx.text("Hello", 20, 20, 32, colors.gray, { font = ${name} })`,
    map: `gfx.map(${name})`,
  };
  return lines[kind];
}

function inLanguage(language: Language, lua: string): string {
  if (language === "lua") return lua;
  return `${lua.replace(/("(?:\\.|[^"\\])*")|\.|\{| =/g, (part, string?: string) => string ?? { ".": "::", "{": "#{" }[part] ?? ":")};`;
}

function Preview({ workspace, path, content }: { workspace: Workspace; path: string; content: Content }): JSX.Element {
  const kind = kindOf(path, content);
  const drawing = kind === "picture" ? workspace.drawingOf(path, content) : null;
  if (drawing) return <PixelEditor drawing={drawing} />;
  if (kind === "picture") return <PicturePreview path={path} content={content} />;
  if (kind === "sound") return <SoundPreview workspace={workspace} path={path} content={content} />;
  if (RUN_TO_PREVIEW.includes(kind)) return <RunningPreview workspace={workspace} path={path} kind={kind} />;
  return <div class="preview"><p>This is not UTF-8 text, so it cannot be edited here. Save it as UTF-8, and add it again.</p></div>;
}

export function FileView({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const path = workspace.path.value;
  const content = workspace.draft.files.value.get(path);
  if (!content) return null;
  const kind = kindOf(path, content);
  const isText = kind !== "picture" && kind !== "sound" && content.text !== null;
  const hasBoth = isText && RUN_TO_PREVIEW.includes(kind);
  const showsText = isText && (!hasBoth || workspace.prefersText.value);
  const line = showsText ? undefined : usage(path, kind, content);
  const choice = (label: string, on: boolean): JSX.Element =>
    <button aria-pressed={showsText === on} onClick={() => (workspace.prefersText.value = on)}>{label}</button>;
  return (
    <section class="file-view" aria-label="Editor">
      <div class="file-bar">
        <h2>{path}</h2>
        {!showsText && <small>{size(content.bytes.length)}</small>}
        {hasBoth && <div class="choices">{choice("Preview", false)}{choice("Text", true)}</div>}
        {!isMain(path) && <IconButton icon={PencilLine} label="Rename the file" onClick={() => void renameFile(workspace, path)} />}
        {!isMain(path) && <IconButton icon={Trash2} label="Delete the file" onClick={() => void deleteFile(workspace, path)} />}
      </div>
      <Mount class="code" element={workspace.editor.element} hidden={!showsText} />
      {!showsText && <Preview key={path} workspace={workspace} path={path} content={content} />}
      {line && <div class="usage"><Copyable text={inLanguage(workspace.language.value, line)} label="A line of code that uses it" button="Copy" /></div>}
    </section>
  );
}

/** A click goes to its line. */
export function ProblemText({ problem, onChoice }: { problem: Problem; onChoice: () => void }): JSX.Element {
  const { path, line, message, hint, stack } = problem;
  return (
    <button class="problem" onClick={onChoice}>
      <TriangleAlert size={16} />
      <span>
        {path && <b>{line === null ? path : `${path}:${line}`}: </b>}{message}
        {hint && <span class="hint">Try: {hint}</span>}
        {stack.length > 1 && <small>{stack.join("\n")}</small>}
      </span>
    </button>
  );
}

export function ProblemBar({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const [problem, crash] = [workspace.game.problem.value, workspace.game.crash.value];
  if (!problem) return null;
  const goThere = (): void => {
    workspace.goTo(problem);
    workspace.focusFile();
  };
  return (
    <div id="problem">
      <ProblemText problem={problem} onChoice={goThere} />
      {crash && <button class="link" onClick={() => saveAs(crash)}>Download the replay of this error</button>}
    </div>
  );
}
