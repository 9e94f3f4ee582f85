import type { Sound } from '../../audio/speaker.js';

/** Noise that closes from `pitch` down to a growl and dies away, in bursts like stones that grind. */
export const rumble =
  (pitch: number, seconds: number, level: number): Sound =>
  (context, output) => {
    const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
    const samples = buffer.getChannelData(0);
    const [attack, burstsPerSecond, burstSeconds] = [0.005 * context.sampleRate, 14, 0.06];
    const [decay, chance] = [1 - 1 / (burstSeconds * context.sampleRate), burstsPerSecond / context.sampleRate];
    for (let at = 0, burst = 1; at < samples.length; at++) {
      burst = Math.max(burst * decay, Math.random() < chance ? Math.random() : 0);
      const left = 1 - at / samples.length;
      samples[at] = (2 * Math.random() - 1) * (0.4 + 0.6 * burst) * left * left * Math.min(1, at / attack);
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    const filter = new BiquadFilterNode(context, { type: 'lowpass' });
    const now = context.currentTime;
    filter.frequency.setValueAtTime(pitch, now).exponentialRampToValueAtTime(70, now + seconds);
    const gain = new GainNode(context, { gain: level });
    source.connect(filter).connect(gain).connect(output);
    source.onended = () => gain.disconnect();
    source.start(now);
  };
