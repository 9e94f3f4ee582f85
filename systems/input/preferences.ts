import * as z from 'zod/mini';
import { defineResource, resource, type World } from '../../src/ecs/index.js';
import type { Binding } from './bindings.js';
import { Views } from './gather-views.js';
import { withKeymap } from './keymap.js';

export const CAMERAS = ['chase', 'cockpit'] as const;
export const SENSITIVITY = { min: 0.25, max: 3 };

const between = (min: number, max: number) => z.number().check(z.gte(min), z.lte(max));

const schema = z.object({
  keys: z.catch(z.record(z.string(), z.array(z.string())), () => ({})),
  /** These three apply to the mouse and the sticks. Keys can be exchanged instead. */
  invertPitch: z.catch(z.boolean(), false),
  invertTurn: z.catch(z.boolean(), false),
  sensitivity: z.catch(between(SENSITIVITY.min, SENSITIVITY.max), 1),
  camera: z.catch(z.enum(CAMERAS), 'chase'),
  volume: z.catch(between(0, 1), 0.7),
  muted: z.catch(z.boolean(), false),
  autoPing: z.catch(z.boolean(), true),
});

/** What the player has chosen in the settings, as plain JSON data. */
export type Preferences = Readonly<z.infer<typeof schema>>;

/** Takes anything. A field that is missing or damaged gets its default, and the others are kept. */
export const readPreferences = (stored: unknown): Preferences => schema.safeParse(stored).data ?? schema.parse({});

interface PreferenceState {
  /** Replaced at each change, so that a display can tell by identity when to redraw. */
  now: Preferences;
  /** The bindings as their plugins wrote them. `Views.keys` holds them as the player has them. */
  defaultKeys?: readonly Binding[];
  onChange?: (preferences: Preferences) => void;
}

export const PlayerPreferences = defineResource({
  name: 'preferences',
  saved: false,
  create: (): PreferenceState => ({ now: readPreferences({}) }),
});

export const preferencesOf = (world: World): Preferences => resource(world, PlayerPreferences).now;

export function prefer(world: World, change: Partial<Preferences>): void {
  const chosen = resource(world, PlayerPreferences);
  const { keys } = resource(world, Views);
  chosen.now = { ...chosen.now, ...change };
  chosen.defaultKeys ??= [...keys];
  keys.splice(0, keys.length, ...withKeymap(chosen.defaultKeys, chosen.now.keys));
  chosen.onChange?.(chosen.now);
}
