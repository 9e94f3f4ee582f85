import { Liquids } from '../../components/liquid.js';
import { positionOf, setVelocity, velocityOf } from '../../components/pose.js';
import { Hull, Submarine } from '../../components/submarine.js';
import { defineSystem, isDeclared, query, resource, store, TICK_SECONDS, type World } from '../../src/ecs/index.js';
import { heightOf, metresOf } from '../../src/liquid/column.js';
import type { LiquidField } from '../../src/liquid/field.js';
import { waterlineOf } from '../../src/liquid/grid.js';
import { SEA_DENSITY, SKY } from '../../src/liquid/kinds.js';
import { layersAround, overlap } from '../../src/liquid/queries.js';
import { GRAVITY } from '../../src/math/gravity.js';
import { boxAround, forEachCell } from '../../src/math/box.js';
import { add, along, clamp, length, subtract, type Vec3 } from '../../src/math/vector.js';
import { seaLevelOf } from '../terrain/queries.js';

/** Metres from the hull's centre at which heat is first felt. */
const HEAT_REACH = 5;

/** The density around the hull, as a share of the sea's, in which the submarine is neutral. */
function relativeDensity(world: World, field: LiquidField | undefined, [x, y, z]: Vec3, radius: number): number {
  const [from, to] = [heightOf(y - radius), heightOf(y + radius)];
  const waterline = clamp(waterlineOf(seaLevelOf(world)), from, to);
  let mass = (waterline - from) * SEA_DENSITY + (to - waterline) * SKY.density;
  for (const layer of field ? layersAround(field, x, z) : []) {
    const { density } = layer.fluid;
    mass +=
      overlap(layer, from, waterline) * (density - SEA_DENSITY) +
      overlap(layer, waterline, to) * (density - SKY.density);
  }
  return mass / (to - from) / SEA_DENSITY;
}

/** Away from the hot liquid nearby, as hard as the nearest of it pushes. */
function heatPush(field: LiquidField, position: Vec3): Vec3 {
  const { min, max } = boxAround(position, HEAT_REACH);
  const hasHeat = field.fluids.some(
    ({ index, kind }) => kind!.heat > 0 && field.tallies[index].added > field.tallies[index].quenched,
  );
  let away: Vec3 = [0, 0, 0];
  let strongest = 0;
  if (!hasHeat || field.tilesIn({ min, max }).length === 0) return away;
  forEachCell({ min: [min[0] + 1, 0, min[2] + 1], max: [max[0], 0, max[2]] }, 1, (x, _y, z) => {
    for (let layer = field.existingColumn(x, z)?.lowest; layer; layer = layer.above) {
      if (!layer.fluid.kind?.heat) continue;
      // Measured from a little under the surface, so that a hull inside it is pushed up and out.
      const offset = subtract(position, [x, clamp(position[1] - 1, metresOf(layer.bottom), metresOf(layer.top)), z]);
      const push = layer.fluid.kind.heat * Math.max(0, 1 - length(offset) / HEAT_REACH);
      away = along(away, offset, push);
      strongest = Math.max(strongest, push);
    }
  });
  return along([0, 0, 0], away, strongest / (length(away) || 1));
}

export function buoy(world: World, entity: number): void {
  // A world without liquid still has its sea and sky.
  const field = isDeclared(world, Liquids) ? resource(world, Liquids) : undefined;
  const position = positionOf(world, entity);
  const density = relativeDensity(world, field, position, store(world, Hull).radius[entity]);
  store(world, Submarine).immersion[entity] = Math.min(1, density);
  const acceleration = add([0, GRAVITY * (density - 1), 0], field ? heatPush(field, position) : [0, 0, 0]);
  setVelocity(world, along(velocityOf(world, entity), acceleration, TICK_SECONDS), entity);
}

/** A submarine floats on what is heavier than the sea, falls through what is lighter, and is pushed off by heat. */
export const buoySubmarine = defineSystem({
  name: 'buoySubmarine',
  run(world) {
    for (const entity of query(world, [store(world, Submarine)])) buoy(world, entity);
  },
});
