import { createSimulation, readRecipe } from 'hadal';
import { startGame } from 'hadal/game';
import { marchingCubes } from 'hadal/kernels';
import { join } from 'hadal/net';
export { joinGame } from 'hadal/net/game';
export * as testing from 'hadal/testing';

export const hash: string = createSimulation({ terrain: readRecipe('{ "density": -1 }') }).hash();

// Each of these would pass if its types had decayed to `any`.
// @ts-expect-error -- a seed is a number
createSimulation({ seed: 'seven' });
// @ts-expect-error -- the size is missing
marchingCubes(new Float32Array(8));
// @ts-expect-error -- a name is text
await join('http://127.0.0.1:4736/secret', { name: 7 });
// @ts-expect-error -- a scene has no such member
export const missing = (await startGame(document.body)).scene.missing;
