// The three ways to give a game to someone: a link, a page of its own, and a room.

import { useSignal } from "@preact/signals";
import { Globe, Link, Package, Users } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import { saveAs } from "../../page/browser";
import { dialog, sentence } from "../dialogs";
import { toLink } from "../project/link";
import { kindOf, size } from "../project/paths";
import { slugOf } from "../project/project";
import { setSetting, setting } from "../storage/local";
import { pack, type Packed } from "../tools/tools";
import type { Workspace } from "../workspace";
import { ProblemText } from "./file-view";
import { Button, Copyable, Dialog, Failure, useLoaded, Waiting } from "./parts";

/** Many chat programs take no longer message. */
const SHORT_LINK = 2000;

type Exporting = { is: "idle" } | { is: "working"; bytes: number } | { is: "failed"; reason: string } | { is: "done"; packed: Packed };

function LinkPart({ workspace }: { workspace: Workspace }): JSX.Element {
  const link = useLoaded(async () => new URL(`#play=${await toLink(workspace.draft.project.value)}`, location.origin + location.pathname).href);
  return (
    <section>
      <h3><Link size={17} />Send a link</h3>
      <p>It opens the game alone, with a button to see the code. The game is inside the link, so later changes need a new one.</p>
      <Waiting loading={link} />
      {link.value && <Copyable text={link.value} label="The link to this game" button="Copy link" isMain />}
      {link.value && link.value.length > SHORT_LINK && <p class="dim">It has {link.value.length.toLocaleString("en")} characters. If a chat cuts it short, use email or a document.</p>}
    </section>
  );
}

function ExportPart({ workspace }: { workspace: Workspace }): JSX.Element {
  const state = useSignal<Exporting>({ is: "idle" });
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), []);
  const project = workspace.draft.project.value;
  const name = `${slugOf(project.name)}-web.zip`;
  const start = async (): Promise<void> => {
    let bytes = 0;
    state.value = { is: "working", bytes };
    try {
      const packed = await pack(project, (count) => (state.value = { is: "working", bytes: (bytes += count) }), closing.signal);
      state.value = packed ? { is: "done", packed } : { is: "idle" };
      if (packed && "zip" in packed) saveAs(new File([packed.zip], name));
    } catch (error) {
      state.value = { is: "failed", reason: sentence(error) };
    }
  };
  const now = state.value;
  const packed = now.is === "done" ? now.packed : null;
  return (
    <section>
      <h3><Globe size={17} />Put it on the web</h3>
      <p>A zip with the game's own page. On itch.io, make a project of the kind HTML, upload the zip, and tick “This file will be played in the browser”.</p>
      {now.is === "failed" ? <Failure reason={now.reason} retry={() => void start()} /> : (
        <div class="toolbar">
          <Button icon={Package} label="Export" disabled={now.is === "working"} onClick={() => void start()} />
          {now.is === "working" && <label class="loading"><progress />{now.bytes > 0 ? `Packing, with ${size(now.bytes)} downloaded` : "Packing"}</label>}
          {packed && <span aria-live="polite">{"zip" in packed ? `Made ${name}, ${size(packed.zip.length)}.` : "Nothing was exported."}</span>}
        </div>
      )}
      {packed && "problems" in packed && packed.problems.map((problem) => (
        <ProblemText key={problem} problem={problem} onChoice={() => {
          dialog.value = null;
          workspace.goTo(problem);
        }} />
      ))}
      {packed && "zip" in packed && packed.warnings.map((warning) => <pre key={warning} class="say">{warning}</pre>)}
      {packed && "zip" in packed && <details><summary>What is in it</summary><pre>{packed.listing}</pre></details>}
    </section>
  );
}

function HostPart({ workspace: { game, part, files } }: { workspace: Workspace }): JSX.Element {
  const relay = useSignal(setting("relay") ?? "");
  const mayNameOne = [...files].some(([path, { text }]) => kindOf(path) === "script" && text?.includes("relay"));
  const host = (event: Event): void => {
    event.preventDefault();
    const named = relay.value.trim();
    setSetting("relay", named);
    [dialog.value, part.value] = [null, "game"];
    void game.start({ how: "host", link: "", name: null, watches: false, token: null, relay: named || undefined }).then(() => game.focus());
  };
  return (
    <section>
      <h3><Users size={17} />Play together</h3>
      <p>Opens a room that friends join by a link, and your edits reach them as you play. It needs a relay: a server that your school or club runs, or that <code>config.relay</code> names.</p>
      <form class="copyable" onSubmit={host}>
        <input aria-label="The relay's address" required={!mayNameOne} placeholder="https://relay.example.org" inputMode="url" autocapitalize="off" spellcheck={false} value={relay}
          onInput={({ currentTarget }) => (relay.value = currentTarget.value)} />
        <button>Host</button>
      </form>
    </section>
  );
}

export function ShareDialog({ workspace }: { workspace: Workspace }): JSX.Element {
  return (
    <Dialog title="Share" kind="share" onClose={() => (dialog.value = null)}>
      <div class="scrolling"><LinkPart workspace={workspace} /><ExportPart workspace={workspace} /><HostPart workspace={workspace} /></div>
    </Dialog>
  );
}
