// The small pieces that the views share.

import { type Signal, useSignal } from "@preact/signals";
import { type LucideIcon, X } from "lucide-preact";
import type { ButtonHTMLAttributes, ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { sentence, tell } from "../dialogs";
import { type Incoming, incoming } from "../project/incoming";
import type { Bytes } from "../project/project";

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon"> & { icon: LucideIcon; label: string; keys?: string };

/** With its label only as a tooltip. */
export function IconButton({ icon: Icon, label, keys, ...rest }: ButtonProps): JSX.Element {
  return <button type="button" class="icon" aria-label={label} title={keys ? `${label} (${keys})` : label} {...rest}><Icon size={17} /></button>;
}

export function Button({ icon: Icon, label, keys, ...rest }: ButtonProps): JSX.Element {
  return <button type="button" aria-label={label} title={keys} {...rest}><Icon size={16} /><span>{label}</span></button>;
}

/** Holds an element that something else draws in. */
export function Mount({ element, ...rest }: { element: HTMLElement; class: string; hidden?: boolean }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div ref={holder} {...rest} />;
}

export function Dialog({ title, kind, onClose, children }: { title: string; kind: string; onClose: () => void; children: ComponentChildren }): JSX.Element {
  const [element, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing gives the keyboard back to what had it, and removing does not.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class={kind} aria-labelledby={id} onCancel={(event) => event.target === element.current && onClose()}>
      <h2 id={id}>{title}</h2>
      {children}
      <IconButton class="icon close" icon={X} label="Close" onClick={onClose} />
    </dialog>
  );
}

export function Failure({ reason, retry }: { reason: string; retry: () => void }): JSX.Element {
  return <div class="failure" role="alert"><p>{reason}</p><button onClick={retry}>Try again</button></div>;
}

/** A button that asks for files, or for a folder. */
export function Chooser({ onFiles, accept, isForFolder, ...rest }: ButtonProps & { onFiles: (files: Incoming[]) => void; accept?: string; isForFolder?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void input.current?.toggleAttribute("webkitdirectory", isForFolder ?? false), [isForFolder]);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden multiple={accept === undefined} accept={accept} onChange={({ currentTarget }) => {
        const files = [...(currentTarget.files ?? [])].map((file) => incoming(file));
        currentTarget.value = "";
        if (files.length > 0) onFiles(files);
      }} />
    </>
  );
}

/** Text to copy, which a blocked clipboard leaves selected. */
export function Copyable({ text, label, button, isMain }: { text: string; label: string; button: string; isMain?: boolean }): JSX.Element {
  const [field, copied] = [useRef<HTMLInputElement>(null), useSignal<string | null>(null)];
  const copy = (): void => {
    field.current?.select();
    // `navigator.clipboard` needs https, and in an iframe a permission.
    if (document.execCommand("copy")) copied.value = text;
    else tell("This browser lets only you copy it. It is selected.");
  };
  return (
    <div class="copyable">
      <input ref={field} readOnly aria-label={label} value={text} onFocus={({ currentTarget }) => currentTarget.select()}
        onCopy={(event) => {
          // Safari's fields hold only half a million characters.
          event.clipboardData?.setData("text/plain", text);
          event.preventDefault();
        }} />
      <button class={isMain ? "main" : undefined} onClick={copy}>{copied.value === text ? "Copied" : button}</button>
    </div>
  );
}

export function useSize<T extends HTMLElement>(): [RefObject<T | null>, { width: number; height: number }] {
  const [element, size] = [useRef<T>(null), useSignal({ width: 0, height: 0 })];
  useLayoutEffect(() => {
    const measure = (): void => void (size.value = { width: element.current?.offsetWidth ?? 0, height: element.current?.offsetHeight ?? 0 });
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, size.value];
}

/** `type` is ours, so that a file cannot become a page of this site. */
export function useUrl(bytes: Bytes, type: string): string {
  const url = useMemo(() => URL.createObjectURL(new Blob([bytes], { type })), [bytes, type]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url;
}

export interface Loading<T> {
  value?: T;
  failure?: string;
  again: () => void;
}

/** Calls `load` when it first shows, and when asked to again. */
export function useLoaded<T>(load: () => Promise<T>): Loading<T> {
  const [turn, outcome]: [Signal<number>, Signal<{ value?: T; failure?: string }>] = [useSignal(0), useSignal({})];
  useEffect(() => {
    let isWanted = true;
    load().then((value) => ({ value }), (error: unknown) => ({ failure: sentence(error) })).then((result) => isWanted && (outcome.value = result), () => undefined);
    return () => void (isWanted = false);
  }, [turn.value]);
  const again = (): void => {
    outcome.value = { value: outcome.value.value };
    turn.value++;
  };
  return { ...outcome.value, again };
}

export function Waiting({ loading }: { loading: Loading<unknown> }): JSX.Element | null {
  if (loading.failure !== undefined) return <Failure reason={loading.failure} retry={loading.again} />;
  return loading.value === undefined ? <progress aria-label="Loading" /> : null;
}

export function timeOf(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  const clock = new Date(time).toLocaleTimeString(undefined, { timeStyle: "short" });
  return `${isToday ? "Today" : new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" })}, ${clock}`;
}
