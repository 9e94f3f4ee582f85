import { resolve } from 'node:path';
import { expect, test, type Page } from '@playwright/test';
import { build, type Rolldown } from 'vite';
import type { SoundLevels } from '../../systems/audio/speaker.js';

declare const sound: typeof import('../../systems/audio/soundscape.js');

const RATE = 16_000;
/** Seconds given to the motors before half a second is measured. */
const SETTLING = 2;
const IDLE: SoundLevels = { effort: 0, speed: 0, drilling: 0, cutting: 0, depth: 0 };

interface Scene extends Partial<SoundLevels> {
  volume?: number;
  ping?: boolean;
  bump?: number;
}

function render(page: Page, scene: Scene): Promise<number[]> {
  return page.evaluate(
    async ({ rate, settling, volume = 1, ping, bump, ...levels }) => {
      const context = new OfflineAudioContext(1, (settling + 0.5) * rate, rate);
      const soundscape = sound.createSoundscape(context);
      soundscape.follow(levels, volume);
      void context.suspend(settling).then(() => {
        if (ping) soundscape.ping();
        if (bump) soundscape.bump(bump);
        return context.resume();
      });
      return [...(await context.startRendering()).getChannelData(0).subarray(settling * rate)];
    },
    { rate: RATE, settling: SETTLING, ...IDLE, ...scene },
  );
}

/** The strongest whole frequency below 2 kHz, by Goertzel's recurrence. */
function pitchOf(samples: number[]): number {
  const powers = Array.from({ length: 2000 }, (_, hertz) => {
    const twiceCosine = 2 * Math.cos((2 * Math.PI * hertz) / RATE);
    let last = 0;
    let before = 0;
    for (const sample of samples) {
      const next = sample + twiceCosine * last - before;
      before = last;
      last = next;
    }
    return last * last + before * before - twiceCosine * last * before;
  });
  return powers.indexOf(Math.max(...powers));
}

test('rendered offline, each sound has its level and pitch, and all together do not clip', async ({ page }) => {
  const entry = resolve(import.meta.dirname, '../../systems/audio/soundscape.ts');
  const lib = { entry, name: 'sound', formats: ['iife' as const] };
  const built = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
  await page.addScriptTag({ content: (built as Rolldown.RolldownOutput[])[0].output[0].code });

  async function hear(scene: Scene) {
    const samples = await render(page, scene);
    const decibels = 10 * Math.log10(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
    const heard = { decibels, peak: Math.max(...samples.map(Math.abs)), pitch: pitchOf(samples) };
    test.info().annotations.push({ type: JSON.stringify(scene), description: JSON.stringify(heard) });
    return heard;
  }

  const idle = await hear({});
  expect(idle.decibels).toBeGreaterThan(-45);
  expect(idle.pitch).toBe(55);
  const cruising = await hear({ effort: 1, speed: 1 });
  expect(cruising.pitch).toBe(110);
  expect(cruising.decibels).toBeGreaterThan(idle.decibels + 8);
  expect((await hear({ effort: 1, speed: 1, volume: 0.5 })).decibels).toBeCloseTo(cruising.decibels - 12, 0);
  expect((await hear({ effort: 1, ping: true, volume: 0 })).peak).toBe(0);

  const [spinning, cutting] = [await hear({ drilling: 1 }), await hear({ drilling: 1, cutting: 1 })];
  expect([spinning.pitch, cutting.pitch]).toEqual([420, 290]);
  expect(cutting.decibels).toBeGreaterThan(spinning.decibels + 3);
  expect((await hear({ ping: true })).pitch).toBe(1320);
  expect((await hear({ bump: 10 })).peak).toBeGreaterThan(2 * (await hear({ bump: 2 })).peak);
  expect((await hear({ depth: 1 })).pitch).toBeLessThan(45);
  const everything = { effort: 1, speed: 1, drilling: 1, cutting: 1, depth: 1, ping: true, bump: 20 };
  expect((await hear(everything)).peak).toBeLessThan(1);
});
