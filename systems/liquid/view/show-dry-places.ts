import { Liquids } from '../../../components/liquid.js';
import { deadlineFor, type BudgetedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource } from '../../../src/ecs/index.js';
import { DRYNESS_SIDE, mapDryness, SHORE } from '../../../src/liquid/mesh/dryness.js';
import { type Tile } from '../../../src/liquid/tile.js';
import { TILE_SIDE } from '../../../src/liquid/working-tile.js';
import { boxAround } from '../../../src/math/box.js';
import { eyeOf } from '../../render/camera.js';
import { DRY_MAP_REACHES, dryMapRepeatAt, type DryPatch } from '../../render/materials/dry-map.js';
import { Stage } from '../../render/stage.js';

const mapping: BudgetedTask = { share: 0.02 };

const DryPatches = defineResource({
  name: 'hadal:dryPatches',
  saved: false,
  create: () => ({
    byTile: new WeakMap<Tile, { revision: number; mappedAt: number; patch?: DryPatch }>(),
    drawn: [[], []] as DryPatch[][],
  }),
});

const isSameList = (a: DryPatch[], b: DryPatch[]) => a.length === b.length && a.every((patch, n) => patch === b[n]);

/** Tells the shaders where the sea has no surface. */
export const showDryPlaces = defineSystem({
  name: 'hadal:showDryPlaces',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const field = resource(world, Liquids);
    if (field.waterline === Infinity) return;
    const state = resource(world, DryPatches);
    const { byTile } = state;
    const [{ camera, water }, eye] = [resource(world, Stage), eyeOf(world)];
    const tilesWithin = (reach: number) => field.tilesIn(boxAround(eye, reach));
    const near = tilesWithin(DRY_MAP_REACHES.fine);
    const far = camera.maxZ > DRY_MAP_REACHES.fine ? tilesWithin(Math.min(camera.maxZ, DRY_MAP_REACHES.coarse)) : [];
    const tiles = far.length > 0 ? far : near;

    // Those that have waited longest go first. A frame that takes no time shows everything.
    const mappedAt = (tile: Tile) => byTile.get(tile)?.mappedAt ?? -1;
    const stale = tiles.filter((tile) => byTile.get(tile)?.revision !== tile.revision);
    const deadline = stale.length > 0 && world.frame.seconds > 0 ? deadlineFor(world, mapping) : Infinity;
    for (const tile of stale.sort((a, b) => mappedAt(a) - mappedAt(b))) {
      if (performance.now() >= deadline) break;
      const [dryness, old] = [mapDryness(field, tile), byTile.get(tile)?.patch];
      const isSame = dryness?.every((value, at) => value === old?.dryness[at]);
      const [x, z] = [tile.x * TILE_SIDE - SHORE, tile.z * TILE_SIDE - SHORE];
      const patch = isSame ? old : dryness && { x, z, side: DRYNESS_SIDE, dryness };
      byTile.set(tile, { revision: tile.revision, mappedAt: world.frame.elapsed, patch });
    }

    const [fine, coarse] = [near, far].map((list) => list.flatMap((tile) => byTile.get(tile)?.patch ?? []));
    water.uniforms.dryPlaces.z = dryMapRepeatAt(eye);
    if (isSameList(fine, state.drawn[0]) && isSameList(coarse, state.drawn[1])) return;
    state.drawn = [fine, coarse];
    water.dryMap.draw(fine, coarse);
    water.uniforms.dryPlaces.y = Number(fine.length + coarse.length > 0);
  },
});
