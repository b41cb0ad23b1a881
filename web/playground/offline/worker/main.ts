// The service worker. It keeps one whole release of the playground's files, so that two are never mixed.

import { clientsClaim } from "workbox-core";
import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

/** The build fills this in. */
declare const FILES: PrecacheEntry[];

precacheAndRoute(FILES, { ignoreURLParametersMatching: [/.*/] });
clientsClaim();
