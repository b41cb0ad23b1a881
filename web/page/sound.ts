// Sound, mixed by the browser from samples that the runtime decodes.

import { cutoff, Filter, glide, lowPass, OPEN_HZ, SOFT } from "./filter";
import type { Play, Settings, SoundNotice } from "./protocol";

const SAMPLE_RATE = 48_000;
/** Music is queued for longer than any handler may take. */
const MUSIC_AHEAD = 3;
const MUSIC_LEAD = 0.05;
/** `speaker.rs` must agree. */
const FADING_MUSIC = 4;

/** From samples that are left and right in turn. */
function buffer(bytes: Uint8Array<ArrayBuffer>, sampleRate: number): AudioBuffer {
  const samples = new Float32Array(bytes.slice().buffer);
  const made = new AudioBuffer({ length: Math.max(samples.length / 2, 1), numberOfChannels: 2, sampleRate });
  for (const side of [0, 1]) {
    const channel = made.getChannelData(side);
    for (let place = 0; place < channel.length; place++) channel[place] = samples[2 * place + side] ?? 0;
  }
  return made;
}

/** An iPhone's silent switch mutes all but "playback". That also stops the player's own music, so it waits for a sound. */
function ignoreSilentSwitch(): void {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession && audioSession.type !== "playback") audioSession.type = "playback";
}

/** One context's way out. The filters are linear, so the one for "all" can be applied in each context. */
class Output {
  readonly filter: Filter;
  readonly filterOfAll: Filter;
  readonly volume: GainNode;

  constructor(readonly context: AudioContext) {
    this.volume = new GainNode(context);
    this.volume.connect(context.destination);
    this.filterOfAll = new Filter(this.volume);
    this.filter = new Filter(this.filterOfAll.input);
  }
}

interface Voice {
  source: AudioBufferSourceNode;
  /** Made when it is first asked for. */
  lowpass?: BiquadFilterNode;
  volume: GainNode;
  /** The two that multiply to its gain. */
  levels: { volume: number; nearness: number };
  sides: GainNode[];
  /** The last in its chain, for ending it. */
  fader: GainNode;
  /** The playback rate of pitch 1. */
  rate: number;
  /** How long a tone lasts. */
  seconds: number | null;
}

interface Track {
  number: number;
  volume: GainNode;
  /** The sample of the context's time at which the next piece starts. */
  end: number;
  /** The context's time at which it will have faded out. */
  silentAt: number;
}

/** Music has a context of its own, so that pausing it is stopping that context's clock. */
export class Sound {
  private readonly effects = new AudioContext({ sampleRate: SAMPLE_RATE });
  private readonly music = new AudioContext({ sampleRate: SAMPLE_RATE });
  private readonly outputs = { effects: new Output(this.effects), music: new Output(this.music) };
  private readonly volumes = { all: 1, music: 1, effects: 1 };
  private playerVolumes = { music: 1, effects: 1 };
  private readonly clips = new Map<number, AudioBuffer>();
  /** Oldest first. */
  private readonly voices = new Map<number, Voice>();
  /** Those that `startVoices` has yet to start. */
  private readonly waiting = new Set<Voice>();
  private hasPlayedEffect = false;
  private track: Track | null = null;
  /** Oldest first. */
  private readonly fading: Track[] = [];
  private isSilent = false;
  private isMusicPaused = false;
  isSuspended = false;

  /** The numbers of the tracks that need another piece. */
  get hungryTracks(): number[] {
    const now = this.music.currentTime;
    const isHungry = ({ end, silentAt }: Track): boolean => now < silentAt && end / SAMPLE_RATE < Math.min(now + MUSIC_AHEAD, silentAt);
    return this.tracks.filter(isHungry).map((track) => track.number);
  }

  /** Also call it on a click or a key, before which a browser may allow no sound. */
  updatePause(): void {
    const isHeld = this.isSilent || this.isSuspended || document.hidden;
    for (const [context, holds] of [[this.effects, isHeld], [this.music, isHeld || this.isMusicPaused]] as const) {
      // Either fails if the context is closed before it is done, or has no device.
      if (context.state !== "closed") (holds ? context.suspend() : context.resume()).catch(() => undefined);
    }
  }

  /** Call it after a request's notices. Chromium mixes while they are read, and would play a voice before its volume had come. */
  startVoices(): void {
    for (const { source, fader, seconds } of this.waiting) {
      this.hasPlayedEffect = true;
      source.start();
      if (seconds === null) continue;
      const end = this.effects.currentTime + seconds;
      fader.gain.setValueAtTime(1, end - Math.min(SOFT, seconds / 2)).linearRampToValueAtTime(0, end);
      source.stop(end);
    }
    this.waiting.clear();
  }

  close(): void {
    this.waiting.clear();
    void this.effects.close();
    void this.music.close();
  }

  apply(notice: SoundNotice, bytes: Uint8Array<ArrayBuffer>): void {
    switch (notice.kind) {
      case "silent":
        this.isSilent = notice.on;
        return this.updatePause();
      case "volume":
        this.volumes[notice.bus] = notice.volume;
        return this.setVolumes();
      case "player_volumes":
        this.playerVolumes = notice;
        return this.setVolumes();
      case "filter":
        if (notice.bus === "all") for (const { filterOfAll } of Object.values(this.outputs)) filterOfAll.set(notice);
        else this.outputs[notice.bus].filter.set(notice);
        return;
      case "clip":
        // A buffer cannot have every rate, so the rate goes into the speed.
        this.clips.set(notice.clip, buffer(bytes, SAMPLE_RATE));
        return;
      case "drop_clip":
        this.clips.delete(notice.clip);
        return;
      case "play":
        return this.play(notice);
      case "set":
        return this.set(notice);
      case "stop":
        return this.stop(notice.id);
      case "stop_effects":
        for (const id of this.voices.keys()) this.stop(id);
        return;
      case "start_music":
        return this.startMusic(notice.track, notice.volume, notice.fade);
      case "music_volume":
        if (this.track) glide(this.music, this.track.volume.gain, notice.volume, notice.fade);
        return;
      case "music_samples":
        return this.queueMusic(notice.track, buffer(bytes, SAMPLE_RATE));
      case "pause_music":
        this.isMusicPaused = notice.on;
        return this.updatePause();
      case "stop_music":
        return this.stopMusic(notice.fade);
    }
  }

  private setVolumes(): void {
    for (const bus of ["effects", "music"] as const) {
      const { context, volume } = this.outputs[bus];
      const level = this.volumes.all * this.volumes[bus] * this.playerVolumes[bus];
      // A glide down from full volume would be heard in a sound that starts with it. Music starts later than that.
      if (bus === "effects" && !this.hasPlayedEffect) volume.gain.value = level;
      else glide(context, volume.gain, level, SOFT);
    }
  }

  private play({ id, clip, rate, seconds, voices }: Play): void {
    const { effects } = this;
    const found = this.clips.get(clip);
    if (!found) return;
    // After a rewind, an id comes again.
    this.stop(id);
    if (this.voices.size >= voices) {
      // An engine's hum is missed more than one of many explosions.
      const all = [...this.voices];
      const oldest = all.find(([, voice]) => voice.seconds !== null || !voice.source.loop) ?? all[0];
      if (oldest) this.stop(oldest[0]);
    }
    ignoreSilentSwitch();
    const source = new AudioBufferSourceNode(effects, { buffer: found, playbackRate: rate, loop: seconds !== null });
    const volume = new GainNode(effects);
    const fader = new GainNode(effects);
    const splitter = source.connect(volume).connect(new ChannelSplitterNode(effects, { numberOfOutputs: 2 }));
    const merger = new ChannelMergerNode(effects, { numberOfInputs: 2 });
    const sides = [0, 1].map((side) => {
      const gain = new GainNode(effects);
      splitter.connect(gain, side);
      gain.connect(merger, 0, side);
      return gain;
    });
    merger.connect(fader).connect(this.outputs.effects.filter.input);
    const voice = { source, volume, levels: { volume: 1, nearness: 1 }, sides, fader, rate, seconds };
    this.voices.set(id, voice);
    this.waiting.add(voice);
    source.onended = (): void => {
      fader.disconnect();
      if (this.voices.get(id) === voice) this.voices.delete(id);
    };
  }

  private set({ id, volume, nearness, pitch, lowpass, pan, looping }: Settings): void {
    const voice = this.voices.get(id);
    if (!voice) return;
    const change = (param: AudioParam, to: number): void => {
      if (this.waiting.has(voice)) param.value = to;
      else glide(this.effects, param, to, SOFT);
    };
    if (volume !== null || nearness !== null) {
      voice.levels = { volume: volume ?? voice.levels.volume, nearness: nearness ?? voice.levels.nearness };
      change(voice.volume.gain, voice.levels.volume * voice.levels.nearness);
    }
    if (lowpass !== null && voice.lowpass) {
      change(voice.lowpass.frequency, cutoff(this.effects, lowpass));
    } else if (lowpass !== null && lowpass < OPEN_HZ) {
      voice.lowpass = lowPass(this.effects, lowpass);
      voice.source.disconnect();
      voice.source.connect(voice.lowpass).connect(voice.volume);
    }
    if (pitch !== null) change(voice.source.playbackRate, pitch * voice.rate);
    if (pan !== null) for (const [side, node] of voice.sides.entries()) change(node.gain, pan[side] ?? 1);
    if (looping !== null && voice.seconds === null) voice.source.loop = looping;
  }

  private stop(id: number): void {
    const voice = this.voices.get(id);
    if (!voice) return;
    this.voices.delete(id);
    if (this.waiting.delete(voice)) return voice.fader.disconnect();
    glide(this.effects, voice.fader.gain, 0, SOFT);
    voice.source.stop(this.effects.currentTime + SOFT);
  }

  private get tracks(): Track[] {
    return this.track ? [...this.fading, this.track] : this.fading;
  }

  private startMusic(number: number, volume: number, fade: number): void {
    this.stopMusic(fade);
    ignoreSilentSwitch();
    this.track = { number, volume: new GainNode(this.music, { gain: 0 }), end: 0, silentAt: Infinity };
    this.track.volume.connect(this.outputs.music.filter.input);
    glide(this.music, this.track.volume.gain, volume, fade);
  }

  private queueMusic(number: number, piece: AudioBuffer): void {
    const { music } = this;
    const track = this.tracks.find((track) => track.number === number);
    if (!track) return;
    if (track.end <= music.currentTime * SAMPLE_RATE) track.end = Math.ceil((music.currentTime + MUSIC_LEAD) * SAMPLE_RATE);
    const source = new AudioBufferSourceNode(music, { buffer: piece });
    source.connect(track.volume);
    source.start(track.end / SAMPLE_RATE);
    track.end += piece.length;
  }

  private stopMusic(fade: number): void {
    const { track, music } = this;
    if (!track) return;
    if (this.isMusicPaused) track.volume.disconnect();
    else glide(music, track.volume.gain, 0, fade);
    track.silentAt = music.currentTime + (this.isMusicPaused ? 0 : fade);
    this.fading.push(track);
    if (this.fading.length > FADING_MUSIC) this.fading.shift()?.volume.disconnect();
    this.track = null;
    this.isMusicPaused = false;
    this.updatePause();
  }
}
