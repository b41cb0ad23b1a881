// What the page tells and asks. An iframe may not be allowed the browser's own `confirm` and `prompt`.

import { signal } from "@preact/signals";

const NEWS_MS = 6000;

export interface Question {
  title: string;
  /** Each is a paragraph. */
  text?: string[];
  /** The button that goes ahead. With none, it can only be closed. */
  yes?: string;
  isDangerous?: boolean;
  /** A button that leaves the question open. */
  aside?: { label: string; action: () => void };
  field?: {
    label: string;
    value: string;
    /** Why this answer will not do. */
    flaw?: (value: string) => string | null;
    suggestions?: [label: string, value: string][];
  };
}

export const news = signal("");
export const questions = signal<(Question & { answer: (value: string | null) => void })[]>([]);
export const dialog = signal<"projects" | "versions" | "share" | null>(null);

let newsTimer = 0;

export function tell(text: string): void {
  news.value = text;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => (news.value = ""), NEWS_MS);
}

/** Gives what is in its field, or nothing if it is turned down. Questions wait their turn. */
export function ask(question: Question): Promise<string | null> {
  return new Promise((resolve) => {
    const asked = {
      ...question,
      answer(value: string | null): void {
        questions.value = questions.value.filter((other) => other !== asked);
        resolve(value);
      },
    };
    questions.value = [...questions.value, asked];
  });
}

export const confirm = async (question: Question): Promise<boolean> => (await ask(question)) !== null;

/** A reason as a sentence. One that begins with a file's name keeps its case. */
export function sentence(reason: unknown): string {
  const text = reason instanceof Error ? reason.message : String(reason);
  return text.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1)).replace(/([^.?!])$/, "$1.");
}

/** Says `failure`, and why, if `work` fails. */
export function attempt(failure: string, work: Promise<unknown>): void {
  work.catch((error: unknown) => ask({ title: failure, text: [sentence(error)] }));
}
