// What `sound.filter` does to a bus. `host/src/mixer/filters.rs` does the same on the desktop.

import type { FilterSettings } from "./protocol";

/** Long enough to avoid a click, too short to hear. */
export const SOFT = 0.005;
/** A cutoff that lets everything through. */
export const OPEN_HZ = 20_000;
const LONGEST_ECHO = 2;
/** The time in which the desktop's reverb falls by 60 dB, and the energy of its response to a click. */
const REVERB_SECONDS = 1.25;
const REVERB_ENERGY = 0.55;

export function glide(context: BaseAudioContext, param: AudioParam, to: number, seconds: number): void {
  const from = param.value;
  param.cancelScheduledValues(context.currentTime).setValueAtTime(from, context.currentTime);
  param.linearRampToValueAtTime(to, context.currentTime + Math.max(seconds, SOFT));
}

/** At half the sample rate, the browser's filter changes nothing. */
export const cutoff = (context: BaseAudioContext, hz: number): number => (hz < OPEN_HZ ? hz : context.sampleRate / 2);

/** Its `Q` is in decibels, and this one gives no peak. */
export const lowPass = (context: BaseAudioContext, hz: number): BiquadFilterNode =>
  new BiquadFilterNode(context, { type: "lowpass", frequency: cutoff(context, hz), Q: -3.01 });

/** A room's response to a click: dull noise that dies away. */
function room({ sampleRate }: BaseAudioContext): AudioBuffer {
  const response = new AudioBuffer({ length: REVERB_SECONDS * sampleRate, numberOfChannels: 2, sampleRate });
  for (const side of [0, 1]) {
    const samples = response.getChannelData(side);
    let [noise, energy] = [0, 0];
    // The first reflection takes a while to arrive.
    for (let place = sampleRate / 40; place < samples.length; place++) {
      noise += (2 * Math.random() - 1 - noise) * 0.7;
      const sample = noise * 0.001 ** (place / samples.length);
      samples[place] = sample;
      energy += sample * sample;
    }
    const gain = Math.sqrt(REVERB_ENERGY / energy);
    samples.set(samples.map((sample) => sample * gain));
  }
  return response;
}

/** Each part is made when it is first asked for, so a game with no filter pays for none. */
export class Filter {
  readonly input: GainNode;
  /** After the low-pass filter and the echo. */
  private readonly dry: GainNode;
  private lowpass: BiquadFilterNode | undefined;
  private echo: { delay: DelayNode; feedback: GainNode } | undefined;
  private reverb: GainNode | undefined;

  constructor(private readonly output: AudioNode) {
    this.input = new GainNode(output.context);
    this.dry = new GainNode(output.context);
    this.input.connect(this.dry).connect(output);
  }

  set({ lowpass, echo, echo_time, reverb }: FilterSettings): void {
    const { context } = this.output;
    if (lowpass < OPEN_HZ && !this.lowpass) {
      this.lowpass = lowPass(context, OPEN_HZ);
      this.input.disconnect();
      this.input.connect(this.lowpass).connect(this.dry);
    }
    if (echo > 0 && !this.echo) {
      this.echo = { delay: new DelayNode(context, { maxDelayTime: LONGEST_ECHO }), feedback: new GainNode(context, { gain: 0 }) };
      this.dry.connect(this.echo.delay).connect(this.echo.feedback).connect(this.dry);
    }
    if (reverb > 0 && !this.reverb) {
      this.reverb = new GainNode(context, { gain: 0 });
      const convolver = new ConvolverNode(context, { disableNormalization: true, buffer: room(context) });
      this.dry.connect(this.reverb).connect(convolver).connect(this.output);
    }
    if (this.lowpass) glide(context, this.lowpass.frequency, cutoff(context, lowpass), 4 * SOFT);
    if (this.reverb) glide(context, this.reverb.gain, reverb, SOFT);
    if (this.echo) {
      this.echo.delay.delayTime.value = echo_time;
      glide(context, this.echo.feedback.gain, echo, SOFT);
    }
  }
}
