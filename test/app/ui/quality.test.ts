import { expect, test } from 'vitest';
import { adapt, frameRate, startAdapting } from '../../../app/ui/quality/adapt.js';
import { controlQuality, ChosenQuality, type QualitySettings } from '../../../app/ui/quality/control.js';
import { LEVELS, PRESET_LEVELS, SOFTWARE_LEVEL } from '../../../app/ui/quality/levels.js';
import { Streaming } from '../../../components/streaming.js';
import { resource } from '../../../src/ecs/index.js';
import { Effects } from '../../../systems/render/effects.js';
import { Fog } from '../../../systems/render/fog.js';
import { gameWithoutScreen, openWater } from '../../support/game-without-screen.js';

/** The level in each second, on a machine with the given frame rate. */
function levelsOn(rateAt: (level: number, second: number) => number, seconds: number, isSoftware = false): number[] {
  let state = startAdapting(isSoftware);
  return Array.from({ length: seconds }, (_, second) => (state = adapt(state, rateAt(state.level, second))).level);
}

const changesIn = (levels: number[]) => levels.filter((level, n) => n > 0 && level !== levels[n - 1]).length;

test('a fast machine stays at 512 m', () => {
  expect(new Set(levelsOn(() => 144, 600).map((level) => LEVELS[level].viewDistance))).toEqual(new Set([512]));
});

test('a software renderer starts low, and stays while it is playable', () => {
  expect(new Set(levelsOn(() => 22, 600, true))).toEqual(new Set([SOFTWARE_LEVEL]));
});

test.each([0, 1, 2, 3, 4, 5])('a machine that is smooth only up to level %i settles there', (best) => {
  const levels = levelsOn((level) => (level <= best ? 60 : 35), 3600);
  expect(levels.filter((level) => level === best).length).toBeGreaterThan(3540);
  expect(changesIn(levels.slice(600))).toBeLessThanOrEqual(2);
});

test('lone slow seconds change nothing', () => {
  expect(changesIn(levelsOn((_, second) => (second % 3 ? 60 : 10), 600))).toBe(0);
});

test('quality returns after a busy spell', () => {
  const levels = levelsOn((_, second) => (second < 10 ? 30 : 60), 120);
  expect(levels[10]).toBeLessThan(PRESET_LEVELS.high);
  expect(levels.at(-1)).toBe(PRESET_LEVELS.high);
});

test('a display held to 30 frames a second gets its quality back, and a hopeless machine does not', () => {
  expect(new Set(levelsOn(() => 30, 600).slice(40))).toEqual(new Set([PRESET_LEVELS.high]));
  expect(new Set(levelsOn(() => 8, 600).slice(20))).toEqual(new Set([0]));
});

test('one stall does not count toward the frame rate', () => {
  expect(frameRate([0.02, 0.25, 0.02, 0.02])).toBeCloseTo(50);
});

function controlled(settings: Partial<QualitySettings>) {
  const { sim } = gameWithoutScreen({ ...openWater, terrain: 'planet', spawn: [0, 9000, 0], viewDistance: 256 });
  const control = controlQuality(sim.world, { quality: 'medium', isSoftware: false, ...settings }, () => {});
  function frame(): void {
    control(1 / 20);
    sim.frame(1 / 20);
  }
  return { sim, frame, streaming: resource(sim.world, Streaming), fog: resource(sim.world, Fog) };
}

test('the fog closes in gently before the view shrinks', async () => {
  const { sim, frame, streaming, fog } = controlled({});
  frame();
  await sim.meshes();
  sim.frame(0);
  expect(fog.visibility).toBeGreaterThan(370);
  resource(sim.world, ChosenQuality).quality = 'low';
  for (let count = 0; count < 80; count++) {
    const before = fog.visibility;
    frame();
    expect(fog.visibility).toBeLessThan(streaming.viewDistance);
    expect(fog.visibility).toBeGreaterThan(0.9 * before);
  }
  expect(streaming.viewDistance).toBe(192);
});

test('a view distance that was given holds at every quality', () => {
  const { sim, frame, streaming } = controlled({ viewDistance: 256 });
  resource(sim.world, ChosenQuality).quality = 'low';
  for (let count = 0; count < 80; count++) frame();
  expect(streaming).toMatchObject({ viewDistance: 256, detailDistance: 32 });
});

test('a software renderer gets lean shaders and the shortest view at low, and the full picture at high', () => {
  const { sim, frame, streaming } = controlled({ isSoftware: true });
  const choose = (quality) => {
    resource(sim.world, ChosenQuality).quality = quality;
    for (let count = 0; count < 80; count++) frame();
    return [resource(sim.world, Effects).isLean, streaming.viewDistance];
  };
  expect(choose('low')).toEqual([true, 96]);
  expect(choose('high')).toEqual([false, 512]);
});
