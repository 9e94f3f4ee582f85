// The views that the docs show, and how the game is brought to one.
import type { Page, ViewportSize } from '@playwright/test';
import type { Game } from '../app/game/index.js';
import type { BuiltGame } from '../bench/game-page.js';
import type { EditRequest } from '../src/edits/request.js';
import type { ReadonlyVec3 } from '../src/math/vector.js';
import { imitateGpu } from '../test/browser/real-gpu.js';

declare const hadal: Game;

/** Where the submarine hangs, its heading in radians, and the seconds that liquid and life get to appear. */
export interface Shot {
  at: ReadonlyVec3;
  yaw: number;
  pitch: number;
  seconds?: number;
  /** The helm as the picture is taken, from -1 to 1. The camera lags in a turn, and so sees the hull's side. */
  turn?: number;
  /** Made before the picture is taken. */
  edits?: EditRequest[];
}

export const SHOTS: Record<string, Shot> = {
  reef: { at: [2, -25, -3], yaw: 0.12, pitch: 0.02 },
  dive: { at: [6, -19, -4], yaw: -0.1, pitch: -0.28, turn: -1 },
  surface: { at: [-14, -20, -18], yaw: 1, pitch: 0.6 },
  'lava-vent': { at: [-13, -27, -93], yaw: 0.05, pitch: -0.4, turn: -1, seconds: 10 },
  'air-dome': { at: [41, -37, -55], yaw: 0.6, pitch: 0.6 },
  mine: {
    at: [20, -66, 30],
    yaw: 0.1,
    pitch: 0,
    turn: 0.3,
    edits: [{ tool: 'carve', center: [20, -66, 50], to: [16, -68, -10], radius: 7 }],
  },
  tunnel: {
    at: [20, -90, 30],
    yaw: 0,
    pitch: 0,
    turn: 0,
    edits: [{ tool: 'carve', center: [20, -90, 50], to: [20, -90, 24], radius: 2.8 }],
  },
  'kelp-forest': { at: [7, -84, -222], yaw: 1.6, pitch: 0.3 },
  caves: { at: [-10, -168, -293], yaw: 0.6, pitch: 0.4 },
  'brine-basin': { at: [-14, -237, -442], yaw: 2.5, pitch: -0.2 },
  'trench-mouth': { at: [0, -284, -522], yaw: 1.5, pitch: -0.1 },
  trench: { at: [-8, -1072, -524], yaw: -1.4, pitch: -0.25, turn: -1, seconds: 12 },
};

/** Runs in the page. It draws nothing, since a software renderer takes a good part of a second over a frame. */
async function settle({ at, yaw, pitch, seconds = 4, turn = 1, edits = [] }: Shot): Promise<void> {
  const { sim, scene } = hadal;
  const render = scene.render.bind(scene);
  scene.render = () => undefined;
  const toward = (gap: number) => Math.max(-1, Math.min(1, 2 * Math.atan2(Math.sin(gap), Math.cos(gap))));
  for (const edit of edits) sim.edit(edit);
  sim.teleport(at);
  for (let step = 0; step < seconds * 16; step++) {
    sim.control({ yaw: toward(yaw - 0.75 * turn - sim.submarine.yaw), pitch: toward(pitch - sim.submarine.pitch) });
    sim.step(4);
  }
  // The first frames bring the camera and the light to rest; the later ones show what was then meshed.
  for (let round = 0; round < 2; round++) {
    for (let frame = 0; frame < 24; frame++) sim.frame(1 / 8);
    await sim.meshes();
    await sim.liquidMeshes();
  }
  sim.control({ yaw: turn, pitch: 0 });
  for (let frame = 0; frame < 16; frame++) sim.frame(1 / 16);
  await sim.meshes();
  sim.frame(0);
  scene.render = render;
}

/** Runs in the page. A still needs some small frames beforehand, to build the shaders and shadow maps of a new place. */
async function capture(type: string, seconds: number): Promise<string> {
  const { sim, scene } = hadal;
  await sim.meshes();
  if (seconds === 0) {
    const engine = scene.getEngine();
    const scaling = engine.getHardwareScalingLevel();
    engine.setHardwareScalingLevel(8 * scaling);
    for (let frame = 0; frame < 6; frame++) scene.render();
    engine.setHardwareScalingLevel(scaling);
  }
  await scene.whenReadyAsync();
  sim.frame(seconds);
  return scene.getEngine().getRenderingCanvas()!.toDataURL(type, 0.82);
}

/** As text, because tsx wraps named functions in a helper that the page lacks. */
const inPage = <Values extends unknown[], Result>(
  page: Page,
  run: (...values: Values) => Promise<Result>,
  ...values: Values
) => page.evaluate<Result>(`((__name) => (${run})(...${JSON.stringify(values)}))((f) => f)`);

export const pose = (page: Page, shot: Shot) => inPage(page, settle, shot);

/** The picture after some more seconds of play. */
export const photograph = async (page: Page, { type = 'image/png', seconds = 0 } = {}): Promise<Buffer> =>
  Buffer.from((await inPage(page, capture, type, seconds)).split(',')[1], 'base64');

/** The game as a GPU would draw it, with its clock stopped. It starts small, since it draws while it loads. */
export async function openPaused({ browser, address }: BuiltGame, query: string, size: ViewportSize): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 64, height: 36 } });
  page.on('pageerror', (error) => console.error(error.message));
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  await imitateGpu(page);
  await page.goto(`${address}?${query}`);
  const FAILURE = '.hadal-failure > [role=alert]';
  await page.waitForFunction(`window.hadal || document.querySelector('${FAILURE}')`, null, { timeout: 120_000 });
  const failure = page.locator(FAILURE);
  if (await failure.count()) throw new Error(`the game did not start: ${await failure.textContent()}`);
  await page.evaluate('hadal.pause()');
  await page.setViewportSize(size);
  return page;
}
