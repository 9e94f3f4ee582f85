import { directionOf, emitParticles, shownPose, type Figure } from '../../../public-view.js';
import { entityOf, has, store, vec, type World } from '../../../public.js';
import { Kit } from '../../components.js';
import { Creature, type SpeciesName } from '../../creatures/components.js';
import { nozzleOf } from '../../gear/use-gear.js';
import { figureOf, Timing, wave, type Actor, type Role } from './actor.js';
import { scanShape } from './models/gear.js';
import { air, drawIn } from './particles.js';

/** Metres from a submarine's middle to its nose. */
const NOSE = 1.6;
/** Metres: the radius of the ring that a scan puts round each species. */
const SCAN_RADII: Record<SpeciesName, number> = { nautilus: 1.9, ray: 3, eel: 1.8, leviathan: 10 };

/** The ring closes in on its subject as the scan goes on. */
function aimScan(world: World, player: number, subject: number, beam: Figure, seconds: number): void {
  const { position, forward } = shownPose(world, player);
  const at = vec.subtract(shownPose(world, subject).position, vec.along(position, forward, NOSE));
  const [yaw, pitch] = [Math.atan2(at[0], -at[2]), Math.atan2(at[1], Math.hypot(at[0], at[2]))];
  const radius = SCAN_RADII[store(world, Creature).species[subject]!] * (1.5 - 0.5 * store(world, Kit).scanned[player]);
  const sweep = 0.95 * wave(0.7 * seconds);
  beam.node.position.set(...vec.scale(forward, NOSE));
  beam.pose(1, { at, yaw, pitch, roll: seconds, scale: radius });
  const across = radius * Math.sqrt(1 - sweep * sweep);
  beam.pose(2, { at: vec.along(at, directionOf(yaw, pitch + Math.PI / 2), radius * sweep), yaw, pitch, scale: across });
  beam.shine(1, 1.5 * seconds);
}

/** A submarine's scanning beam, the jet from its air tank, and its pump's draw. */
export function kit(role: Role): Actor {
  const { world, entity, node } = role;
  const [beam, timing, state] = [figureOf(role, scanShape), new Timing(role), store(world, Kit)];
  return () => {
    node.rotation.setAll(0);
    const subject = entityOf(world, state.scanning[entity]);
    const isScanning = subject !== undefined && has(world, subject, Creature);
    const seconds = timing.advance();
    if (beam.node.isEnabled(false) !== isScanning) beam.node.setEnabled(isScanning);
    if (isScanning) aimScan(world, entity, subject, beam, seconds);
    if (!state.blowing[entity] && !state.pumping[entity]) return;
    const { position, forward } = shownPose(world, entity);
    const [nose, nozzle] = [vec.along(position, forward, NOSE), nozzleOf(world, entity)];
    if (state.blowing[entity] && state.air[entity] > 0)
      emitParticles(world, air, { at: nose, rate: 90, push: vec.subtract(nozzle, nose) });
    if (state.pumping[entity]) drawIn(world, nozzle, 3.5, nose, 110 * timing.step, '#9FD8FF');
  };
}
