// What takes a guest back to its seat when the page is loaded again.
//
// It is in sessionStorage only while the page is hidden or leaving. A tab that is duplicated gets a copy of that storage,
// and would otherwise take the first one's seat.

import type { Entry } from "./protocol";

const KEY = `gamehost-seat:${location.pathname}`;

/** Keeps nothing if given nothing. */
export function keepSeat(entry: Entry | null): void {
  try {
    if (entry) sessionStorage.setItem(KEY, JSON.stringify(entry));
    else sessionStorage.removeItem(KEY);
  } catch {
    // With no storage, it comes back as a new player.
  }
}

export function takeSeat(): Entry | null {
  try {
    const entry = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Entry | null;
    keepSeat(null);
    return entry;
  } catch {
    return null;
  }
}
