import { afterEach, expect, test, vi } from 'vitest';
import { resource } from '../../app/index.js';
import { Speaker } from '../../systems/audio/speaker.js';
import { loopSound, playSoundAt } from '../../systems/public-view.js';
import { gameWithoutScreen, openWater } from '../support/game-without-screen.js';

/** Stands in for any Web Audio node. A level is reached at once. */
class AudioNode {
  gain = { value: 0, setTargetAtTime: (level) => (this.gain.value = level) };
  constructor(
    _context,
    readonly options,
  ) {}
  connect = (next) => (this.next = next);
  disconnect = () => (this.next = undefined);
}

afterEach(() => vi.unstubAllGlobals());

function listen() {
  for (const name of ['GainNode', 'BiquadFilterNode', 'StereoPannerNode']) vi.stubGlobal(name, AudioNode);
  const { sim } = gameWithoutScreen(openWater);
  const output = new AudioNode();
  resource(sim.world, Speaker).soundscape = { context: { state: 'running' }, output };
  return { sim, output, sound: vi.fn() };
}

test('a loop is built once, when it is first heard, and is unplugged while silent', () => {
  const { sim, output, sound } = listen();
  loopSound(sim.world, sound, 0);
  sim.paused = true;
  loopSound(sim.world, sound, 1);
  expect(sound).not.toHaveBeenCalled();
  sim.paused = false;
  for (const level of [1, 0.5, 0, 0.25]) {
    loopSound(sim.world, sound, level);
    const [[, fader], ...again] = sound.mock.calls;
    expect([fader.gain.value, fader.next === output, again]).toEqual([level, level > 0, []]);
  }
  expect(() => loopSound(sim.world, sound, NaN)).toThrow('level is NaN');
});

test('a placed sound is on its own side, and fainter and duller further off', () => {
  const { sim, sound } = listen();
  for (const x of [10, -60, 101]) playSoundAt(sim.world, sound, [x, 0, 0], 100);
  const heard = sound.mock.calls.map(([, first]) => ({
    ...first.options,
    ...first.next.options,
    ...first.next.next.options,
  }));
  const [near, far] = heard;
  expect([heard.length, Math.sign(near.pan), Math.sign(far.pan)]).toEqual([2, 1, -1]);
  expect(far.gain).toBeLessThan(near.gain / 2);
  expect(far.frequency).toBeLessThan(near.frequency / 2);
});
