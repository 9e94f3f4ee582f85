// What systems and plugins use. Assembling, running and saving a world is in world.ts and snapshot.ts.
export { valueOf, type Fields, type Store, type Values } from './columns.js';
export { senderOf, send } from './commands.js';
export {
  defineCommand,
  defineComponent,
  defineEvent,
  defineHook,
  defineOverride,
  defineResource,
  defineSystem,
  onHook,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  type Codec,
  type Command,
  type Component,
  type Event,
  type FrameTime,
  type Hook,
  type Override,
  type Phase,
  type Resource,
  type System,
  type World,
} from './definitions.js';
export { attach, despawn, detach, entityOf, has, spawn, stableId, store } from './entities.js';
export { emit, events } from './events.js';
export { handlersOf, hasSystem, isDeclared } from './plugins.js';
export { query } from './queries.js';
export { provided, resource, setResource } from './resources.js';
export type { SavedFields, SavedWorld, SentCommand } from './saved-data.js';
