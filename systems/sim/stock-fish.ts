import { habitatOf, Shoals } from '../../components/fish.js';
import { playerOf, positionOf, Submarine, velocityOf } from '../../components/submarine.js';
import { BaseTerrain } from '../../components/terrain.js';
import { defineSystem, resource, setResource, store, type World } from '../../src/ecs/index.js';
import { isSea } from '../../src/life/shoal.js';
import { SPECIES, SPECIES_NAMES } from '../../src/life/species.js';
import { scramble, scrambleCell } from '../../src/math/random.js';
import { cos, sin } from '../../src/math/trigonometry.js';
import { along, distance, type Vec3 } from '../../src/math/vector.js';
import { castRay } from '../../src/physics/raycast.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { settleShoal } from '../actions/add-shoal.js';

/** One place is tried in this many ticks, since each try may sample new rock. */
const TRY_TICKS = 8;
const USUAL_SHOALS = 14;
/** Metres from the submarine at which wild shoals go. */
export const WILD_DISTANCE = 90;
/** Metres at which they come: close by while the water is still empty, and otherwise out of the way. */
const FIRST_DISTANCES = [10, 22];
const LATER_DISTANCES = [28, 62];
const FIRST_SHOALS = 5;
/** They come around where the submarine will be in this many seconds. */
const LEAD_SECONDS = 1.6;
/** Metres: the least between two homes, the spread in height, and how far down a seabed is sought. */
const HOME_GAP = 10;
const HEIGHT_SPREAD = 22;
const SOUNDING_DEPTH = 20;

/** Numbers from 0 up to 1 for this seed and tick. The world's own are left alone, so an idle world stays unchanged. */
function chanceFor(seed: number, tick: number): () => number {
  let state = scrambleCell(tick, seed | 0, 0x0f15);
  return () => (scramble(state++) >>> 0) / 0x100000000;
}

function tryToSettle(world: World, [near, far]: number[]): void {
  const { seed, seaLevel = 0 } = resource(world, BaseTerrain);
  const [chance, habitat] = [chanceFor(seed, world.tick), habitatOf(world)];
  const yaw = store(world, Submarine).yaw[playerOf(world)];
  // Squared, so that most come ahead, where they are seen.
  const aside = chance() - 0.5;
  const [bearing, range] = [yaw + 4 * Math.PI * aside * Math.abs(aside), near + (far - near) * chance()];
  const [x, y, z] = along(positionOf(world), velocityOf(world), LEAD_SECONDS);
  const home: Vec3 = [x + range * sin(bearing), y + HEIGHT_SPREAD * (chance() - 0.5), z - range * cos(bearing)];
  if (home.some((part) => Math.abs(part) > WORLD_REACH - SOUNDING_DEPTH) || !isSea(habitat, ...home)) return;

  const seabed = castRay(habitat.ground, home, [0, -1, 0], SOUNDING_DEPTH)?.point[1];
  const depth = Math.max(0, seaLevel - home[1]);
  const natives = SPECIES_NAMES.filter((name) => {
    const { depths, hover } = SPECIES[name];
    return depth >= depths[0] && depth < depths[1] && (hover === undefined || seabed !== undefined);
  });
  const species = natives[Math.floor(chance() * natives.length)];
  const { hover, count } = SPECIES[species];
  if (hover !== undefined) home[1] = Math.min(home[1], seabed! + hover);
  if (resource(world, Shoals).some((other) => distance(other.home, home) < HOME_GAP)) return;
  settleShoal(world, { species, home, isWild: true }, Math.ceil(count * (0.6 + 0.8 * chance())), chance);
}

/** Brings wild shoals to the water around the submarine, if the recipe has any, and takes away those left behind. */
export const stockFish = defineSystem({
  name: 'stockFish',
  phase: 'last',
  run(world) {
    if (world.tick % TRY_TICKS !== 0) return;
    const position = positionOf(world);
    const kept = resource(world, Shoals).filter(
      ({ fish, isWild, home }) => fish.length > 0 && (!isWild || distance(home, position) < WILD_DISTANCE),
    );
    setResource(world, Shoals, kept);
    const wild = kept.filter(({ isWild }) => isWild).length;
    const wanted = USUAL_SHOALS * (resource(world, BaseTerrain).recipe.life?.fish ?? 0);
    if (wild < wanted) tryToSettle(world, wild < FIRST_SHOALS ? FIRST_DISTANCES : LATER_DISTANCES);
  },
});
