// What passes between the page and the runtime. `web/src/protocol.rs` must agree, and says which come with bytes.

type Nothing = Record<string, never>;

export interface Start {
  main: string | null;
  name: string;
  seed: string | null;
  control: boolean;
  entry: Entry | null;
}

export interface Entry {
  how: "host" | "join" | "download";
  link: string;
  name: string | null;
  watches: boolean;
  token: string | null;
  /** For a host, in place of `config.relay`. */
  relay?: string;
}

export interface Room {
  link: string;
  token: string;
  title: string;
  is_host: boolean;
  is_open: boolean;
}

export type Request =
  | { stored: { path: string } }
  | { file: { path: string } }
  | { remove: { path: string } }
  | { pin: { code: string } }
  | { replay: Nothing }
  | { start: Start }
  | { context: { is_there: boolean } }
  | { frame: { size: [number, number]; density: number; events: string[]; is_fullscreen: boolean } }
  | { suspend: Nothing }
  | { wake: Nothing }
  | { call: { line: string } }
  | { message: { json: string } }
  | { music: { track: number } }
  | { opened: { socket: number } }
  | { received: { socket: number } }
  | { closed: { socket: number; reason: string } }
  | { close: { may_return: boolean } };

export interface Problem {
  path: string;
  line: number | null;
  message: string;
  hint: string | null;
  /** Innermost first, as in "in tick (main.lua:12)". */
  stack: string[];
}

export interface Place {
  path: string;
  line: number | null;
}

export interface Status {
  tick: number;
  first: number;
  last: number;
  is_paused: boolean;
  shown: Place | null;
  problem: Problem | null;
}

export interface Pin {
  code: string;
  /** At the tick that is showing, or the error that ended its plot. */
  value: string;
  /** Evenly spaced from `Status.first` to `Status.last`, each from 0 to 1, or null where there is none. */
  heights: (number | null)[];
}

/** What the playground's timeline shows beside the tick. The lists are of ticks. */
export interface Marks {
  reloads: number[];
  slow: number[];
  looped: [number, number] | null;
  pins: Pin[];
}

export interface Saving {
  folder: string;
  has_id: boolean;
  has_on_quit: boolean;
}

export interface Play {
  id: number;
  clip: number;
  rate: number;
  seconds: number | null;
  voices: number;
}

export interface Settings {
  id: number;
  volume: number | null;
  nearness: number | null;
  pitch: number | null;
  lowpass: number | null;
  pan: [number, number] | null;
  looping: boolean | null;
}

export interface FilterSettings {
  lowpass: number;
  echo: number;
  echo_time: number;
  reverb: number;
}

type Bus = "all" | "music" | "effects";

export type SoundNotice =
  | { kind: "silent" | "pause_music"; on: boolean }
  | { kind: "volume"; bus: Bus; volume: number }
  | { kind: "player_volumes"; music: number; effects: number }
  | ({ kind: "filter"; bus: Bus } & FilterSettings)
  | { kind: "clip" | "drop_clip"; clip: number }
  | ({ kind: "play" } & Play)
  | ({ kind: "set" } & Settings)
  | { kind: "stop"; id: number }
  | { kind: "stop_effects" }
  | { kind: "start_music"; track: number; volume: number; fade: number }
  | { kind: "music_samples"; track: number }
  | { kind: "music_volume"; volume: number; fade: number }
  | { kind: "stop_music"; fade: number };

export type SocketNotice = { kind: "connect"; socket: number; url: string } | { kind: "transmit" | "disconnect"; socket: number };

export type Notice =
  | SoundNotice
  | SocketNotice
  | { kind: "room"; room: Room | null }
  | { kind: "started"; build: string }
  | { kind: "print" | "say"; text: string }
  | { kind: "message"; message: unknown }
  | { kind: "response"; line: string }
  | ({ kind: "status" } & Status)
  | ({ kind: "marks" } & Marks)
  | { kind: "ended"; status: number }
  | ({ kind: "saving" } & Saving)
  | { kind: "store" | "forget"; path: string }
  | { kind: "download"; name: string; is_crash: boolean }
  | { kind: "rumble"; pad: number; strength: number; seconds: number }
  | { kind: "pixels"; width: number; height: number }
  | { kind: "text_input"; on: boolean; composes: boolean }
  | { kind: "fullscreen" | "cursor"; on: boolean };
