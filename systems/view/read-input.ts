import { defineResource, defineSystem, resource, send } from '../../src/ecs/index.js';
import { clamp } from '../../src/math/vector.js';
import { Control } from '../actions/commands.js';
import { Views } from './gather-views.js';
import type { Helm } from './input/bindings.js';
import type { DeviceState } from './input/devices.js';

/** Mouse travel, in pixels, that puts the helm hard over. */
const FULL_TRAVEL = 60;
/** Seconds in which the helm mostly returns to the middle once the mouse stops. */
const CENTRING_TIME = 0.14;
/** Mouse steering moves in this many steps each way, so that recordings hold few and short commands. */
const MOUSE_STEPS = 32;

const restingHelm = (): Helm => ({ throttle: 0, yaw: 0, pitch: 0, lift: 0, drill: 0, deposit: 0 });

export const Devices = defineResource({
  name: 'devices',
  saved: false,
  create: (): DeviceState => ({
    held: new Set(),
    presses: [],
    mouseX: 0,
    mouseY: 0,
    isPointing: false,
    isToolHeld: false,
    wasToolPressed: false,
    wheel: 0,
  }),
});

/** The helm as last sent, and the tick before which each code was last pressed. */
const Pilot = defineResource({
  name: 'pilot',
  saved: false,
  create: () => ({ sent: restingHelm(), pressedAt: new Map<string, number>() }),
});

function steerByMouse(devices: DeviceState, seconds: number): Helm {
  const deflection = (travel: number) => Math.round(clamp(travel / FULL_TRAVEL, -1, 1) * MOUSE_STEPS) / MOUSE_STEPS;
  const helm = { ...restingHelm(), yaw: deflection(devices.mouseX), pitch: deflection(-devices.mouseY) };
  const centre = (travel: number) =>
    clamp(travel, -3 * FULL_TRAVEL, 3 * FULL_TRAVEL) * Math.exp(-seconds / CENTRING_TIME);
  devices.mouseX = centre(devices.mouseX);
  devices.mouseY = centre(devices.mouseY);
  return helm;
}

/** Turns keys and mouse into control commands. Only changes are sent, so scripts can steer an idle pilot's boat. */
export const readInput = defineSystem({
  name: 'readInput',
  phase: 'input',
  run(world) {
    const devices = resource(world, Devices);
    const bindings = resource(world, Views).keys;
    const { sent, pressedAt } = resource(world, Pilot);

    for (const code of devices.presses.splice(0)) {
      pressedAt.set(code, world.tick);
      for (const binding of bindings) if (binding.codes.includes(code)) binding.press?.(world);
    }

    // A tap that began and ended between two ticks still counts until one has run.
    const isDown = (code: string) => devices.held.has(code) || pressedAt.get(code) === world.tick;
    const active = bindings.filter(({ codes }) => codes.some(isDown));
    const mouse = steerByMouse(devices, world.frame.seconds);

    for (const name of Object.keys(sent) as (keyof Helm)[]) {
      const total = active.reduce((sum, { hold }) => sum + (hold?.[name] ?? 0), mouse[name]);
      const value = clamp(total, -1, 1) || 0; // never -0
      if (value === sent[name]) continue;
      sent[name] = value;
      send(world, Control, { [name]: name === 'drill' || name === 'deposit' ? value > 0 : value });
    }
  },
});
