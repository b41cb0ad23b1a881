// The reference and the rest of the manual, beside the editor.

import { signal } from "@preact/signals";
import { ArrowLeft } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Language } from "../project/project";
import { IconButton, useLoaded, Waiting } from "../views/parts";
import type { Workspace } from "../workspace";
import { isOfReference, loadManual, type Manual, type Topic } from "./manual";

const SNIPPET_LETTERS = 150;

/** The pages that have been followed to, with the query that they were reached from. */
const trail = signal<{ query: string; places: string[] }>({ query: "", places: [] });

/** The HTML is our own manual's. */
function Html({ html, language }: { html: string; language: Language }): JSX.Element {
  const inRhai = (): string => html.replaceAll("<i>:</i>", ".").replaceAll("<i>.</i>", "::").replaceAll("<details>", "<details open>");
  const written = useMemo(() => (language === "lua" ? html : inRhai()), [html, language]);
  return <div class="prose" data-language={language} dangerouslySetInnerHTML={{ __html: written }} />;
}

const linkTo = ({ page, anchor }: Topic): string => `#manual=${page}:${anchor}`;

function Contents({ manual: { pages, topics } }: { manual: Manual }): JSX.Element {
  const areas = topics.filter(({ page, anchor, html }) => isOfReference(page) && anchor === "" && !html);
  return (
    <>
      <p>Never programmed? <a href="#manual=course/README:">Make your first game</a>, a step at a time.</p>
      <h3>Functions</h3>
      <div class="chips">{areas.map((topic) => <a key={topic.page} href={linkTo(topic)}>{topic.title}</a>)}</div>
      <h3>Guides</h3>
      <div class="chips">{pages.filter(({ name }) => name !== "reference" && !name.includes("/")).map(({ name, title }) => <a key={name} href={`#manual=${name}:`}>{title}</a>)}</div>
    </>
  );
}

function Results({ manual, query, language }: { manual: Manual; query: string; language: Language }): JSX.Element {
  const found = useMemo(() => manual.search(query), [query]);
  if (found.length === 0) return <p class="dim">Nothing in the manual has that.</p>;
  const titleOf = (name: string): string | undefined => manual.pages.find((page) => page.name === name)?.title;
  return (
    <ul class="results">
      {found.map((topic) => topic.html
        ? <li key={topic}><Html html={topic.html} language={language} /><a class="area" href={linkTo(topic)}>More in {titleOf(topic.page)}</a></li>
        : <li key={topic}><a href={linkTo(topic)}>{topic.anchor ? `${titleOf(topic.page)} › ${topic.title}` : topic.title}</a><p class="dim">{topic.text.slice(0, SNIPPET_LETTERS)}…</p></li>)}
    </ul>
  );
}

export function Reference({ workspace }: { workspace: Workspace }): JSX.Element {
  const [loading, body] = [useLoaded(loadManual), useRef<HTMLDivElement>(null)];
  const [manual, query, language] = [loading.value, workspace.query.value, workspace.language.value];
  const places = trail.value.query === query ? trail.value.places : [];
  const [name, anchor] = places.at(-1)?.split(":") ?? [];
  const page = manual?.pages.find((page) => page.name === name);
  useLayoutEffect(() => {
    const heading = anchor ? body.current?.querySelector<HTMLElement>(`#${CSS.escape(`manual-${anchor}`)}`) : null;
    body.current?.scrollTo(0, heading?.offsetTop ?? 0);
  }, [manual, query, places.at(-1)]);
  const followLink = (event: MouseEvent): void => {
    const [, place] = /^#manual=(.*)/.exec((event.target as Element).closest("a")?.getAttribute("href") ?? "") ?? [];
    if (place === undefined) return;
    event.preventDefault();
    trail.value = { query, places: [...places, place] };
  };
  return (
    <div class="reference">
      <div class="toolbar">
        {page && <IconButton icon={ArrowLeft} label="Back" onClick={() => (trail.value = { query, places: places.slice(0, -1) })} />}
        <input type="search" aria-label="Search the manual" placeholder="Search: circle, play a sound, collide…" autocapitalize="off" spellcheck={false} value={query}
          onInput={({ currentTarget }) => (workspace.query.value = currentTarget.value)} />
      </div>
      <div class="scrolling" ref={body} tabIndex={0} onClick={followLink}>
        <Waiting loading={loading} />
        {manual && (page ? <Html html={page.html} language={language} /> : query.trim() ? <Results manual={manual} query={query} language={language} /> : <Contents manual={manual} />)}
      </div>
    </div>
  );
}
