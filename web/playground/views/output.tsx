// What the game prints, and what gamehost warns of.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Game } from "../game/game";

export function Output({ game }: { game: Game }): JSX.Element {
  const [log, isAtEnd, lines] = [useRef<HTMLDivElement>(null), useRef(true), game.lines.value];
  useLayoutEffect(() => {
    if (log.current && isAtEnd.current) log.current.scrollTop = log.current.scrollHeight;
  }, [lines]);
  return (
    <div id="prints" ref={log} role="log" aria-label="Prints" tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) => (isAtEnd.current = scrollTop + clientHeight >= scrollHeight - 8)}>
      {lines.map(({ id, kind, text }) => <div key={id} class={kind}>{text}</div>)}
    </div>
  );
}
