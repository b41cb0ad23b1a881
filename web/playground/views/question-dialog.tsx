// One question, with a field if it asks for a name.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Question } from "../dialogs";
import { Dialog } from "./parts";

export function QuestionDialog({ question, answer }: { question: Question; answer: (value: string | null) => void }): JSX.Element {
  const { title, text = [], yes, isDangerous, aside, field } = question;
  const [value, flaw, input] = [useSignal(field?.value ?? ""), useSignal<string | null>(null), useRef<HTMLInputElement>(null)];
  /** With the part that is likely to change selected. */
  const offer = (name: string): void => {
    [value.value, flaw.value] = [name, null];
    if (!input.current) return;
    input.current.value = name;
    input.current.focus();
    input.current.setSelectionRange(field?.flaw ? name.lastIndexOf("/") + 1 : 0, field?.flaw ? name.search(/(_test)?\.\w+$|$/) : name.length);
  };
  useEffect(() => offer(value.value), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const given = value.value.trim().normalize();
    flaw.value = field?.flaw?.(given) ?? null;
    if (flaw.value === null) answer(given);
  };
  return (
    <Dialog title={title} kind="question" onClose={() => answer(null)}>
      <form onSubmit={submit}>
        <div class="text">{text.map((paragraph) => <p key={paragraph}>{paragraph}</p>)}</div>
        {field && (
          <label>
            {field.label}
            <input ref={input} required autofocus autocapitalize="off" autocomplete="off" spellcheck={false} value={value}
              onInput={({ currentTarget }) => ([value.value, flaw.value] = [currentTarget.value, null])} />
          </label>
        )}
        {field?.suggestions && <div class="chips">{field.suggestions.map(([label, name]) => <button key={label} type="button" onClick={() => offer(name)}>{label}</button>)}</div>}
        {flaw.value !== null && <p class="flaw" role="alert">{flaw}</p>}
        <div class="buttons">
          {aside && <button type="button" onClick={aside.action}>{aside.label}</button>}
          <button type="button" autofocus={!field} onClick={() => answer(null)}>{yes ? "Cancel" : "OK"}</button>
          {yes && <button class={isDangerous ? "dangerous" : "main"}>{yes}</button>}
        </div>
      </form>
    </Dialog>
  );
}
