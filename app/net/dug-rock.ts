// Rock under thousands of edits is slow to make from the log, so a host makes it once and gives it to those who join.
// It is only a cache: a guest would come to the same samples without it.
import { Player } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { Edits, Ground } from '../../components/terrain.js';
import { isDeclared, query, resource, store, type World } from '../../src/ecs/index.js';
import { boxAround, forEachCell } from '../../src/math/box.js';
import type { DugBrick } from '../../src/net/protocol.js';
import { BRICK_CELLS, brickGrid } from '../../src/terrain/bricks.js';
import { gridBox } from '../../src/terrain/grid.js';

/** Metres around a player in which the first ticks read rock. */
const REACH = 64;
/** With more edits than this nearby, a brick takes many times as long to replay as to sample. */
const MANY_EDITS = 2000;
/** Each takes up to 3 kB. */
const MAX_BRICKS = 1024;

const groundIfMuchDug = (world: World) =>
  isDeclared(world, Edits) && resource(world, Edits).length > MANY_EDITS ? resource(world, Ground) : undefined;

/** Makes it around the players, as a world that has just been loaded would otherwise do while its first guest waits. */
export function makeDugRock(world: World): void {
  const ground = groundIfMuchDug(world);
  if (!ground) return;
  for (const player of query(world, [store(world, Player)])) {
    forEachCell(boxAround(positionOf(world, player), REACH), BRICK_CELLS, (x, y, z) => {
      const grid = brickGrid(x * BRICK_CELLS, y * BRICK_CELLS, z * BRICK_CELLS);
      if (ground.log.isCrowded(gridBox(grid), MANY_EDITS)) ground.brickAt(...grid.origin);
    });
  }
}

/** What a world has of it now, with the last used first. */
export function listDugRock(world: World): DugBrick[] {
  const [ground, found] = [groundIfMuchDug(world), [] as DugBrick[]];
  for (const block of ground?.bricks.blocks() ?? []) {
    const { grid, edits, samples, materials, isEdited } = block;
    if (!isEdited || typeof samples === 'number') continue;
    if (!ground!.log.isCrowded(gridBox(grid), MANY_EDITS) || ground!.log.hasRewound(gridBox(grid), block)) continue;
    if (found.push({ origin: [...grid.origin], edits, samples, ...(materials && { materials }) }) === MAX_BRICKS) break;
  }
  return found;
}

/** For a world that has just been loaded from a save of the same moment. */
export function takeDugRock(world: World, bricks: readonly DugBrick[]): void {
  for (const { origin, ...brick } of bricks) {
    const block = { ...brick, grid: brickGrid(...origin), rewinds: 0, unsaved: 0, isEdited: true };
    resource(world, Ground).checkpoints.keep([block]);
  }
}
