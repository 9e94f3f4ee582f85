import {
  addLight,
  bubbles,
  directionOf,
  drawingOf,
  emitParticles,
  playSoundAt,
  shownPose,
  turnBetween,
  type Figure,
  type Sound,
} from '../../../public-view.js';
import { Player, store, vec, type ReadonlyVec3 } from '../../../public.js';
import { Kit } from '../../components.js';
import { Creature, type Mood, type SpeciesName } from '../../creatures/components.js';
import { CHARGING_REACH } from '../../creatures/ray.js';
import { nearest } from '../../places.js';
import { figureOf, rangeOf, Timing, wave, type Actor, type Role } from './actor.js';
import { mix, scatter, SIDES } from './models/model.js';
import { NAUTILUS, nautilusShape } from './models/nautilus.js';
import { ARC_JOINTS, arcShape, RAY, rayShape } from './models/ray.js';
import { EEL, eelShape, FIN_ROOTS, LEVIATHAN, leviathanShape, type Build } from './models/serpents.js';
import { crackle, VOICES } from './sounds/voices.js';
import { Spine } from './spine.js';

/** Gives what moves a creature's figure each frame. Its node keeps the world's axes. */
type Animal = (role: Role, timing: Timing) => (mood: Mood, pose: Pose) => void;
type Pose = ReturnType<typeof shownPose>;

/** Turns a figure toward a heading, and gives the radians that are left of the turn. */
function face({ node: { rotation } }: Figure, timing: Timing, yaw: number, pitch: number, lag: number): number {
  const turn = turnBetween(-rotation.y, yaw);
  rotation.y -= timing.ease(0, turn, lag);
  rotation.x = timing.ease(rotation.x, pitch, lag);
  return turn;
}

const nautilus: Animal = (role, timing) => {
  const figure = figureOf(role, nautilusShape);
  const light = addLight(figure.node, { colour: NAUTILUS.lanternColour, range: 13 });
  light.position.set(0, 1, -1.9);
  let shut = 0;
  return (mood, { position, yaw, forward }) => {
    const { seconds } = timing;
    const isFleeing = mood === 'fleeing';
    shut = timing.ease(shut, mood !== 'calm', mood === 'calm' ? 0.7 : 0.08);
    // It jets away shell first.
    face(figure, timing, yaw + (isFleeing ? Math.PI : 0), 0.12 * wave(0.3 * seconds), isFleeing ? 0.15 : 0.8);
    figure.node.position.y = 0.15 * wave(0.3 * seconds + 0.25);
    const scale = mix(1, 0.12, shut);
    figure.pose(NAUTILUS.hood, { pitch: mix(0.15, -1.35, shut) });
    figure.pose(NAUTILUS.head, { scale });
    const fan = scale * (1.1 + 0.3 * wave(0.45 * seconds));
    const [sway, nod] = [0.22 * wave(0.31 * seconds), 0.16 * wave(0.23 * seconds)];
    figure.pose(NAUTILUS.tentacleTips, { yaw: sway, pitch: nod, roll: 2 * nod, scale: [fan, fan, scale] });
    figure.pose(NAUTILUS.lantern, { pitch: nod - shut, roll: -sway, scale: mix(1, 0.35, shut) });
    figure.shine(mix(1, 0.25, shut), 0.3 * seconds);
    light.intensity = mix(0.9, 0.1, shut);
    if (isFleeing)
      emitParticles(role.world, bubbles, { at: position, rate: 50, push: vec.scale(forward, -2), scale: 1.5 });
  };
};

/** Times a second that an arc takes a new path, and sounds. */
const ARC_RATE = 12;

/** Gives what strikes an arc from a ray to the hull that it is charging. */
function arcsFrom(role: Role, timing: Timing) {
  const { world } = role;
  const arc = figureOf(role, arcShape);
  let heard = 0;
  return (position: ReadonlyVec3, isFollowing: boolean): void => {
    const { isDark, battery } = store(world, Kit);
    const hull = nearest(world, Player, position, isFollowing ? CHARGING_REACH : 0).find(
      ({ entity }) => !isDark[entity],
    );
    const strike = Math.floor(timing.seconds * (drawingOf(world).isMotionReduced ? 1 : ARC_RATE));
    // A full battery takes only a spark now and then.
    const isOn = hull !== undefined && (battery[hull.entity] < 0.995 || timing.seconds % 3 < 0.3);
    arc.node.setEnabled(isOn);
    if (!isOn) return;
    const offset = vec.subtract(shownPose(world, hull.entity).position, position);
    for (let n = 0; n < ARC_JOINTS; n++) {
      const along = n / (ARC_JOINTS - 1);
      const stray = (axis: number) => 1.5 * Math.sin(Math.PI * along) * (scatter(strike % 97, 3 * n + axis) - 0.5);
      arc.pose(n, { at: vec.along(vec.perAxis(stray), offset, along * (1 - 0.8 / Math.max(1, hull.range))) });
    }
    if (Math.abs(strike - heard) < 4) return;
    heard = strike;
    playSoundAt(world, crackle, position, 50);
  };
}

const ray: Animal = (role, timing) => {
  const figure = figureOf(role, rayShape);
  const strikeArc = arcsFrom(role, timing);
  const light = addLight(figure.node, { colour: RAY.colour, range: 12 });
  light.position.y = -1.5;
  let [beat, lively] = [0, 0];
  return (mood, { position, yaw, pitch, speed }) => {
    beat += timing.step * (0.3 + 0.06 * speed);
    lively = timing.ease(lively, mood === 'following', 0.4);
    const turn = face(figure, timing, yaw, 0.6 * pitch, 0.35);
    figure.node.rotation.z = timing.ease(figure.node.rotation.z, vec.clamp(-2.2 * turn, -0.7, 0.7), 0.4);
    // A wave runs out along each wing.
    let [x, y] = [0, -0.12 * wave(beat)];
    figure.pose(RAY.wing, { at: [0, y, 0] });
    for (let n = 1; n <= RAY.wing; n++) {
      const roll = 0.22 * n * wave(beat - 0.07 * n);
      x += (Math.cos(0.8 * roll) * RAY.halfSpan) / RAY.wing;
      y += (Math.sin(0.8 * roll) * RAY.halfSpan) / RAY.wing;
      const twist = 0.07 * n * wave(beat + 0.2);
      for (const side of SIDES)
        figure.pose(RAY.wing + side * n, { at: [side * x, y, 0], roll: side * roll, pitch: twist });
    }
    for (const n of [1, 2])
      figure.pose(RAY.tail + n, { at: [0.4 * n * n * turn, 0.2 * n * wave(beat - 0.3 * n), 1.3 + 1.7 * n] });
    figure.shine(mood === 'fleeing' ? 0.4 : 1 + lively, 2 * beat);
    light.intensity = 0.5 + lively;
    strikeArc(position, mood === 'following');
  };
};

/** Lays a body along its spine, with a wave of `sway` metres running down it. Gives each joint's pose. */
function slither(figure: Figure, build: Build, { vertebrae }: Spine, beat: number, sway: number, gape: number) {
  const WAVES = 1.4;
  const poses = vertebrae.map(({ at, yaw, pitch }, n) => {
    const [along, ahead] = [n / (build.joints - 1), vertebrae[Math.max(0, n - 1)]];
    const [swing, turns] = [sway * (0.15 + along), beat - WAVES * along];
    const slope = ((2 * Math.PI * WAVES * swing) / build.length) * wave(turns + 0.25);
    return {
      at: vec.along(vec.subtract(at, vertebrae[0].at), directionOf(yaw + Math.PI / 2, 0), swing * wave(turns)),
      yaw: (yaw + ahead.yaw) / 2 + Math.atan(slope),
      pitch: (pitch + ahead.pitch) / 2,
    };
  });
  poses.forEach((pose, n) => figure.pose(n, n ? pose : { ...pose, pitch: pose.pitch + 0.25 * gape }));
  figure.pose(build.joints, { ...poses[0], pitch: poses[0].pitch - 0.75 * gape });
  return poses;
}

const eel: Animal = (role, timing) => {
  const figure = figureOf(role, eelShape);
  const spine = new Spine({ ...EEL, bend: 0.55, lag: 0.06, curl: 0.3 });
  let [beat, gape, rage] = [0, 0, 0];
  return (mood, { position, yaw, speed }) => {
    const isHunting = mood === 'hunting';
    // Its cooldown begins with a bite.
    const hasBitten = store(role.world, Creature).cooldown[role.entity] > 60;
    beat += timing.step * (0.25 + 0.17 * speed);
    rage = timing.ease(rage, isHunting, 0.3);
    const wanted = hasBitten
      ? 0
      : isHunting
        ? 0.85 + 0.1 * wave(3 * timing.seconds)
        : 0.3 + 0.15 * wave(0.4 * timing.seconds);
    gape = timing.ease(gape, wanted, hasBitten ? 0.03 : 0.15);
    spine.follow(position, yaw, timing.step);
    slither(figure, EEL, spine, beat, 0.22 + 0.02 * speed, gape);
    figure.shine(0.8 + 1.2 * rage);
  };
};

/** The colours of the leviathan's lights. */
const CRUISING: ReadonlyVec3 = [0.2, 0.85, 1.3];
const CHARGING: ReadonlyVec3 = [4, 0.55, 0.12];

const leviathan: Animal = (role, timing) => {
  const figure = figureOf(role, leviathanShape);
  const spine = new Spine({ ...LEVIATHAN, bend: 0.26, lag: 0.45, curl: 0 });
  const light = addLight(figure.node, { range: 55 });
  let [beat, rage, vigour] = [0, 0, 1];
  return (mood, { position, yaw, forward, speed }) => {
    beat += timing.step * (0.06 + 0.014 * speed);
    rage = timing.ease(rage, mood === 'hunting', mood === 'hunting' ? 0.25 : 1.2);
    vigour = timing.ease(vigour, mood === 'stunned' ? 0.15 : 1, 0.4);
    spine.follow(position, yaw, timing.step);
    const poses = slither(figure, LEVIATHAN, spine, beat, 2.4, mix(0.2 + 0.06 * wave(beat), 0.85, rage));
    FIN_ROOTS.forEach((joint, pair) => {
      const roll = 0.25 * wave(beat - 0.3 * pair) - 0.3 * rage;
      SIDES.forEach((side, n) =>
        figure.pose(LEVIATHAN.joints + 1 + 2 * pair + n, { ...poses[joint], roll: side * roll }),
      );
    });
    const colour = vec.perAxis((axis) => vigour * mix(CRUISING[axis], CHARGING[axis], rage));
    figure.shine(colour, 3 * beat);
    light.diffuse.set(...colour);
    light.intensity = 0.7;
    light.position.set(...vec.scale(forward, 1.3 * LEVIATHAN.snout));
    if (rage > 0.5) emitParticles(role.world, bubbles, { at: position, rate: 90, scale: 9 });
  };
};

const ANIMALS: Record<SpeciesName, Animal> = { nautilus, ray, eel, leviathan };

export function creature(role: Role): Actor {
  const { world, entity, node } = role;
  const species = store(world, Creature).species[entity]!;
  const { calls, cries, reach, seconds } = VOICES[species];
  const timing = new Timing(role);
  let animate: ReturnType<Animal> | undefined;
  let [callAt, was] = [timing.seconds + seconds * Math.random(), store(world, Creature).mood[entity]];
  return () => {
    const [mood, pose] = [store(world, Creature).mood[entity]!, shownPose(world, entity)];
    const isDue = timing.advance() > callAt;
    const voice: Sound | undefined = (mood === was ? undefined : cries[mood]) ?? (isDue ? calls[mood] : undefined);
    if (voice) playSoundAt(world, voice, pose.position, reach);
    if (voice || isDue) callAt = timing.seconds + seconds * (mood === 'hunting' ? 0.4 : 0.7 + 0.6 * Math.random());
    was = mood;
    // Only the leviathan shows from beyond the fog.
    const isInView = species === 'leviathan' || rangeOf(role) < Math.min(drawingOf(world).visibility + 30, 160);
    for (const part of node.getChildren()) if (part.isEnabled() !== isInView) part.setEnabled(isInView);
    node.rotation.setAll(0);
    if (isInView) (animate ??= ANIMALS[species](role, timing))(mood, pose);
  };
}
