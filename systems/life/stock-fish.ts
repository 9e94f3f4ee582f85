import { Player, playersOf } from '../../components/player.js';
import { positionOf, velocityOf } from '../../components/pose.js';
import { BaseTerrain } from '../../components/terrain.js';
import { Transform } from '../../components/transform.js';
import { defineSystem, despawn, query, resource, setResource, store, type World } from '../../src/ecs/index.js';
import { isWithin } from '../../src/life/fields.js';
import { isSea } from '../../src/life/shoal.js';
import { MAX_SHOAL } from '../../src/life/species.js';
import { scramble, scrambleCell } from '../../src/math/random.js';
import { cos, sin } from '../../src/math/trigonometry.js';
import { along, distance, type Vec3 } from '../../src/math/vector.js';
import { castRay } from '../../src/physics/raycast.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { settleShoal } from './commands.js';
import { AllSpecies, habitatOf, listShoals, Shoal, shoalOf, Shoals } from './components.js';

/** One place is tried for each player in this many ticks, since each try may sample new rock. */
const TRY_TICKS = 8;
const USUAL_SHOALS = 14;
/** Metres from the nearest player at which wild shoals go. */
export const WILD_DISTANCE = 90;
/** Metres at which they come: close by while the water is still empty, and otherwise out of the way. */
const FIRST_DISTANCES = [10, 22];
const LATER_DISTANCES = [28, 62];
const FIRST_SHOALS = 5;
/** They come around where a player will be in this many seconds. */
const LEAD_SECONDS = 1.6;
/** Metres: the least between two homes, the spread in height, and how far down a seabed is sought. */
const HOME_GAP = 10;
const HEIGHT_SPREAD = 22;
const SOUNDING_DEPTH = 20;

/** Numbers from 0 up to 1 for this seed, tick and player. The world's own are left alone, so an idle world stays unchanged. */
function chanceFor(seed: number, tick: number, player: number): () => number {
  let state = scrambleCell(tick, seed | 0, 0x0f14 + player);
  return () => (scramble(state++) >>> 0) / 0x100000000;
}

function tryToSettle(world: World, player: number, neighbours: readonly Shoal[], [near, far]: number[]): void {
  const { seed, seaLevel = 0 } = resource(world, BaseTerrain);
  const [chance, habitat] = [chanceFor(seed, world.tick, store(world, Player).id[player]), habitatOf(world)];
  const yaw = store(world, Transform).yaw[player];
  // Squared, so that most come ahead, where they are seen.
  const aside = chance() - 0.5;
  const [bearing, range] = [yaw + 4 * Math.PI * aside * Math.abs(aside), near + (far - near) * chance()];
  const [x, y, z] = along(positionOf(world, player), velocityOf(world, player), LEAD_SECONDS);
  const home: Vec3 = [x + range * sin(bearing), y + HEIGHT_SPREAD * (chance() - 0.5), z - range * cos(bearing)];
  if (home.some((part) => Math.abs(part) > WORLD_REACH - SOUNDING_DEPTH) || !isSea(habitat, ...home)) return;

  const seabed = castRay(habitat.ground, home, [0, -1, 0], SOUNDING_DEPTH)?.point[1];
  const depth = Math.max(0, seaLevel - home[1]);
  const natives = [...resource(world, AllSpecies).values()].filter(
    ({ depths, hover }) => depths && isWithin(depth, depths) && (hover === undefined || seabed !== undefined),
  );
  const species = natives[Math.floor(chance() * natives.length)];
  const { hover, count } = species;
  if (hover !== undefined) home[1] = Math.min(home[1], seabed! + hover);
  if (neighbours.some((other) => distance(other.home, home) < HOME_GAP)) return;
  settleShoal(
    world,
    species,
    { home, isWild: true },
    Math.min(MAX_SHOAL, Math.ceil(count * (0.6 + 0.8 * chance()))),
    chance,
  );
}

/** Brings wild shoals to the water around each player, if the recipe has any, and takes away those left behind. */
export const stockFish = defineSystem({
  name: 'stockFish',
  phase: 'last',
  every: TRY_TICKS,
  run(world) {
    const players = playersOf(world);
    const places = players.map((player) => positionOf(world, player));
    for (const entity of query(world, [store(world, Shoal)])) {
      const { fish, isWild, home } = shoalOf(world, entity);
      const isLeftBehind = isWild && !places.some((place) => distance(home, place) < WILD_DISTANCE);
      if (fish.length === 0 || isLeftBehind) despawn(world, entity);
    }
    const wanted = USUAL_SHOALS * (resource(world, BaseTerrain).recipe.life?.fish ?? 0);
    setResource(world, Shoals, listShoals(world));
    players.forEach((player, n) => {
      const near = resource(world, Shoals).filter(({ home }) => distance(home, places[n]) < WILD_DISTANCE);
      const wild = near.filter(({ isWild }) => isWild).length;
      if (wild < wanted) tryToSettle(world, player, near, wild < FIRST_SHOALS ? FIRST_DISTANCES : LATER_DISTANCES);
    });
  },
});
