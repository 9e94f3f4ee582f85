import {
  Controls,
  defineSystem,
  distanceToRock,
  Drill,
  headingOf,
  onHook,
  playersOf,
  positionOf,
  PredictSubmarine,
  setVelocity,
  store,
  Submarine,
  vec,
  type World,
} from '../public.js';
import { isExpedition } from './components.js';

/** Metres a second. */
const CRAWLING_SPEED = 6;
/** The immersion under which the propeller has too little water. */
const AFLOAT = 0.9;
/** Metres down. Any higher, the air is the sky, and a submarine stays in the sea. */
const SHALLOWEST = 3;
/** Metres by which a tunnel may be wider than the drill cuts it. */
const SLACK = 0.5;

export function isInDryTunnel(world: World, player: number): boolean {
  if (store(world, Submarine).immersion[player] >= AFLOAT) return false;
  const [position, reach] = [positionOf(world, player), store(world, Drill).radius[player] + SLACK];
  return -position[1] >= SHALLOWEST && distanceToRock(world, ...position, 2 * reach) <= reach;
}

function crawl(world: World, player: number): void {
  const throttle = store(world, Controls).throttle[player];
  if (throttle === 0 || !isInDryTunnel(world, player)) return;
  const speed = (throttle * CRAWLING_SPEED) / store(world, Drill).hardness[player];
  setVelocity(world, vec.scale(headingOf(world, player), speed), player);
}

/** What is drilled from a pocket of air is dry. Under throttle, a submarine's tracks take it along any such tunnel, uphill too. */
export const crawlInAir = defineSystem({
  name: 'hadal:crawlInAir',
  after: ['buoySubmarine'],
  before: ['moveSubmarine'],
  run(world) {
    if (isExpedition(world)) for (const player of playersOf(world)) crawl(world, player);
  },
});

export const predictCrawl = onHook(PredictSubmarine, (world, player) => {
  if (isExpedition(world)) crawl(world, player);
});
