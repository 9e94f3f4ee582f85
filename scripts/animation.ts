// Films a few seconds over the reef for the README, with Chromium and ffmpeg: npm run animation -- [file]
import { execFileSync } from 'node:child_process';
import { withBuiltGame } from '../bench/game-page.js';
import { openPaused, photograph, pose, type Shot } from './shots.js';

const [out = 'docs/images/reef.webp'] = process.argv.slice(2);
const SIZE = { width: 512, height: 288 };
const RATE = 12;
const FRAMES = 42;
/** The end dissolves into the start over this many frames, so that it loops. */
const OVERLAP = 6;
const START: Shot = { at: [1, -26, -8], yaw: 0.16, pitch: -0.06, turn: 0 };

const loop =
  `split[film][copy];[copy]trim=end_frame=${OVERLAP}[start];[film]trim=start_frame=${OVERLAP},setpts=PTS-STARTPTS,fps=${RATE}[rest];` +
  `[rest][start]xfade=duration=${OVERLAP / RATE}:offset=${(FRAMES - 2 * OVERLAP) / RATE}`;

await withBuiltGame(async (game) => {
  const page = await openPaused(game, 'seed=7&quality=medium', SIZE);
  await pose(page, START);
  await page.evaluate('hadal.sim.control({ throttle: 0.55, yaw: 0.06 })');
  const frames = [];
  for (let frame = 0; frame < FRAMES; frame++) frames.push(await photograph(page, { seconds: frame && 1 / RATE }));
  const input = ['-f', 'image2pipe', '-framerate', String(RATE), '-i', '-'];
  const output = ['-filter_complex', loop, '-c:v', 'libwebp_anim', '-quality', '60', '-loop', '0', '-y', out];
  execFileSync('ffmpeg', ['-v', 'error', ...input, ...output], { input: Buffer.concat(frames) });
  console.log(`Wrote ${out}`);
});
