import { resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { build, type Rolldown } from 'vite';

const inProject = (path: string) => resolve(import.meta.dirname, '../..', path);

/** Runs in the page. Gives each sound's levels in decibels, when it was last heard, and its root-mean-square frequency. */
async function renderAll() {
  const RATE = 16_000;
  const { AMBIENCE, EFFECTS, GEAR_LOOPS, VOICES } = sounds;
  const voices = Object.entries(VOICES).flatMap(([species, { calls, cries }]) =>
    [calls, cries].flatMap((group, isCry) =>
      Object.entries(group).map(([mood, sound]) => [`${species} ${isCry ? 'cry' : 'call'} ${mood}`, sound]),
    ),
  );
  async function hear([name, sound]) {
    const context = new OfflineAudioContext(1, 8 * RATE, RATE);
    sound(context, context.destination);
    const samples = (await context.startRendering()).getChannelData(0);
    let [power, change, peak, last] = [0, 0, 0, 0];
    samples.forEach((sample, at) => {
      power += sample * sample;
      change += (sample - (samples[at - 1] ?? 0)) ** 2;
      peak = Math.max(peak, Math.abs(sample));
      if (Math.abs(sample) > 1e-4) last = at;
    });
    const pitch = (RATE / Math.PI) * Math.asin(Math.sqrt(change / power) / 2);
    return [name, { decibels: 10 * Math.log10(power / last), peak, seconds: last / RATE, pitch }];
  }
  const hearAll = async (entries) => Object.fromEntries(await Promise.all(entries.map(hear)));
  const [ambience, effects, loops] = await Promise.all(
    [AMBIENCE, EFFECTS, GEAR_LOOPS].map((group) => hearAll(Object.entries(group))),
  );
  return { ambience, effects, loops, voices: await hearAll(voices) };
}

test("rendered offline, Expedition's sounds have their levels, lengths and pitches", async ({ page }) => {
  const lib = { entry: inProject('test/browser/expedition-sounds.ts'), name: 'sounds', formats: ['iife' as const] };
  // They need nothing else of the public interface, and so nothing of Babylon.
  const alias = [{ find: /.*\/public-view\.js$/, replacement: inProject('systems/audio/tone.ts') }];
  const built = await build({ configFile: false, logLevel: 'error', resolve: { alias }, build: { write: false, lib } });
  await page.addScriptTag({ content: (built as Rolldown.RolldownOutput[])[0].output[0].code });
  const { ambience, effects, loops, voices } = await page.evaluate(renderAll);

  for (const [name, { decibels, seconds }] of Object.entries(ambience)) {
    expect(decibels, name).toBeGreaterThan(-46);
    expect(decibels, name).toBeLessThan(-32);
    expect(seconds, name).toBeGreaterThan(7.9);
  }
  for (const [name, { decibels, seconds }] of Object.entries(loops))
    expect(decibels > -36 && decibels < -20 && seconds > 7.9, name).toBe(true);
  for (const [name, { peak, seconds }] of Object.entries({ ...effects, ...voices })) {
    expect(peak, name).toBeGreaterThan(0.04);
    expect(peak, name).toBeLessThan(1);
    expect(seconds, name).toBeLessThan(7);
  }
  expect(ambience.reef.pitch).toBeGreaterThan(2 * ambience.kelpForest.pitch);
  expect(ambience.trench.pitch).toBeLessThan(ambience.brineBasin.pitch);
  // The larger, the lower.
  const pitches = ['nautilus', 'ray', 'leviathan'].map((species) => voices[`${species} call calm`].pitch);
  expect(pitches).toEqual(pitches.toSorted((a, b) => b - a));
  expect(voices['leviathan cry hunting'].decibels).toBeGreaterThan(voices['eel call calm'].decibels + 6);
});
