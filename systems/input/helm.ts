import { findPlayer } from '../../components/player.js';
import { defineResource, resource, type World } from '../../src/ecs/index.js';
import { clamp } from '../../src/math/vector.js';
import { canSteer, type Helm } from './bindings.js';
import { Devices, type DeviceState } from './devices.js';
import { Views } from './gather-views.js';
import { preferencesOf, type Preferences } from './preferences.js';
import { heldBindings } from './read-input.js';

/** Mouse travel, in pixels, that puts the helm hard over at a sensitivity of 1. */
const FULL_TRAVEL = 60;
/** Seconds in which the helm mostly returns to the middle once the mouse stops. */
const CENTRING_TIME = 0.14;
/** Steering moves in this many steps each way, so that recordings hold few and short commands. */
const MOUSE_STEPS = 32;
const STICK_STEPS = 16;
/** A stick must be this many steps from its last value to move it, or a thumb on a boundary would send every frame. */
const STICK_SLACK = 0.75;

const restingHelm = (): Helm => ({ throttle: 0, strafe: 0, yaw: 0, pitch: 0, lift: 0, drill: 0, deposit: 0 });

/** The controls as last sent, and the sticks' share of them. */
const Pilot = defineResource({
  name: 'pilot',
  saved: false,
  create: () => ({ sent: restingHelm(), sticks: restingHelm() }),
});

const quantise = (value: number, steps: number) => Math.round(clamp(value, -1, 1) * steps) / steps;
const signOf = (isInverted: boolean) => (isInverted ? -1 : 1);

function steerByMouse(devices: DeviceState, preferences: Preferences, seconds: number): Helm {
  const fullTravel = FULL_TRAVEL / preferences.sensitivity;
  const yaw = signOf(preferences.invertTurn) * quantise(devices.mouseX / fullTravel, MOUSE_STEPS);
  const pitch = signOf(preferences.invertPitch) * quantise(-devices.mouseY / fullTravel, MOUSE_STEPS);
  const centre = (travel: number) =>
    clamp(travel, -3 * fullTravel, 3 * fullTravel) * Math.exp(-seconds / CENTRING_TIME);
  devices.mouseX = centre(devices.mouseX);
  devices.mouseY = centre(devices.mouseY);
  return { ...restingHelm(), yaw, pitch };
}

/** What the left stick does when it is pushed sideways. */
type Sideways = 'yaw' | 'strafe';

/** The left stick drives; the right one turns and pitches. */
function steerBySticks(
  helm: Helm,
  { padSticks, touchSticks }: DeviceState,
  preferences: Preferences,
  sideways: Sideways,
): void {
  const [move, look] = [touchSticks.move ?? padSticks.move, touchSticks.look ?? padSticks.look];
  // Sensitivity bends the response, so that a stick at its rim is always hard over.
  const bend = (value = 0) => Math.sign(value) * Math.abs(value) ** (1 / preferences.sensitivity);
  const wanted = {
    throttle: move?.up ?? 0,
    yaw: signOf(preferences.invertTurn) * ((sideways === 'yaw' ? bend(move?.right) : 0) + bend(look?.right)),
    strafe: sideways === 'strafe' ? (move?.right ?? 0) : 0,
    pitch: signOf(preferences.invertPitch) * bend(look?.up),
  };
  for (const axis of ['throttle', 'strafe', 'yaw', 'pitch'] as const) {
    if (Math.abs(wanted[axis] - helm[axis]) * STICK_STEPS > STICK_SLACK) {
      helm[axis] = quantise(wanted[axis], STICK_STEPS);
    }
  }
}

/** The controls that keys, mouse, touch and gamepad have changed since the last frame. Call it once a frame. */
export function helmChanges(world: World, sideways: Sideways): [keyof Helm, number][] {
  if (findPlayer(world) === undefined || !canSteer(resource(world, Views).keys)) return [];
  const devices = resource(world, Devices);
  const { sent, sticks } = resource(world, Pilot);
  const active = heldBindings(world);
  const mouse = steerByMouse(devices, preferencesOf(world), world.frame.seconds);
  steerBySticks(sticks, devices, preferencesOf(world), sideways);

  const changes: [keyof Helm, number][] = [];
  for (const name of Object.keys(sent) as (keyof Helm)[]) {
    const total = active.reduce((sum, { hold }) => sum + (hold?.[name] ?? 0), mouse[name] + sticks[name]);
    const value = clamp(total, -1, 1) || 0; // never -0
    if (value !== sent[name]) changes.push([name, (sent[name] = value)]);
  }
  return changes;
}
