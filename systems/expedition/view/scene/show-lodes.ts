import { createFigure, drawingOf, shownSeconds, eyeOf, type Figure, type Glow } from '../../../public-view.js';
import { defineResource, resource, vec, type ReadonlyVec3, type World } from '../../../public.js';
import { isExpedition } from '../../components.js';
import { isFault } from '../../mining/components.js';
import { knownLodes, type LodeState } from '../../mining/lodes.js';
import { ORE_COLOURS } from './models/gear.js';

/** Metres at which a trace has faded away. */
const REACH = 150;
const CHECK_TICKS = 8;
/** Points of a course from one pulse to the next. */
const PULSE_POINTS = 6;

const Traces = defineResource({
  name: 'hadal:traces',
  saved: false,
  create: (): { figure?: Figure; key: string; checkedAt: number } => ({ key: '', checkedAt: -Infinity }),
});

/** A star where it begins, and a beaded line along which light runs the way to dig. */
function traceOf({ ore, course }: LodeState, origin: ReadonlyVec3, beads: number): Glow[] {
  const [colour, points] = [ORE_COLOURS[ore], course.map((point) => vec.subtract(point, origin))];
  const glows: Glow[] = [{ at: points[0], radius: 2.4, colour, strength: 1.2, phase: 0 }];
  points.slice(1).forEach((to, n) => {
    if (isFault(points[n], to)) return;
    glows.push({ at: points[n], to, radius: 0.3, colour, strength: 0.6 });
    for (let bead = 1; bead <= beads; bead++) {
      const at = vec.along(points[n], vec.subtract(to, points[n]), bead / beads);
      glows.push({
        at,
        radius: bead === beads ? 1 : 0.6,
        colour,
        strength: 1.4,
        phase: ((n + bead / beads) / PULSE_POINTS) % 1,
      });
    }
  });
  return glows;
}

function retrace(world: World): void {
  const traces = resource(world, Traces);
  const lodes = isExpedition(world)
    ? knownLodes(world, eyeOf(world), REACH + 50).filter(({ course }) => course.length > 0)
    : [];
  const key = lodes
    .map(({ position, course }) => `${position[0]} ${course.length}`)
    .sort()
    .join();
  if (key === traces.key) return;
  traces.figure?.node.dispose();
  Object.assign(traces, { key, figure: undefined });
  if (lodes.length === 0) return;
  const glows = lodes.flatMap((lode) => traceOf(lode, lodes[0].position, drawingOf(world).isLean ? 1 : 3));
  traces.figure = createFigure(world, { name: 'lodes', glows, glowsThroughRock: true, glowReach: REACH });
  traces.figure.node.position.set(...lodes[0].position);
}

/** Draws what sonar has shown of the lodes, through the rock, in one draw call. */
export function showLodes(world: World): void {
  const traces = resource(world, Traces);
  if (!isExpedition(world) || Math.abs(world.tick - traces.checkedAt) >= CHECK_TICKS) {
    traces.checkedAt = world.tick;
    retrace(world);
  }
  traces.figure?.shine(1, 0.5 * shownSeconds(world));
}
