// Asks the browser to keep the whole playground, which needs https or localhost.

import { signal } from "@preact/signals";

import { tell } from "../dialogs";

export const worksOffline = signal(false);

let hasAsked = false;

export async function keepForOffline(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  try {
    const registration = await navigator.serviceWorker.register("offline.js");
    // Tabs that are open go on with the files that they began with.
    if (registration.waiting && registration.active) tell("There is a newer playground. It starts when you have closed all of this one's tabs.");
    await navigator.serviceWorker.ready;
    worksOffline.value = true;
  } catch {
    // It works as any page does.
  }
}
