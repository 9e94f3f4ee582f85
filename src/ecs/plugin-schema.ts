import * as z from 'zod/mini';
import { callable, flag, oneOf, wholeNumberIn } from '../validation/fields.js';
import { NUMBER_COLUMNS } from './columns.js';
import { FRAME_PHASES, TICK_PHASES } from './definitions.js';

const nameError = { error: 'a name' };
export const name = z.string(nameError).check(z.minLength(1, nameError));
export const listOf = (item: z.ZodMiniType) => z.optional(z.array(item, { error: 'a list' }));

const fieldTypes = [...Object.keys(NUMBER_COLUMNS), 'string'];
const fieldType = z.union([oneOf(fieldTypes), z.strictObject({ schema: z.optional(z.instanceof(z.core.$ZodType)) })], {
  error: `one of ${fieldTypes.join(', ')}`,
});
/** bitecs takes a store with a field of this name for something else. */
const fieldName = z.string().check(z.refine((field) => field !== 'component'));

const component = z.strictObject({
  name,
  fields: z.record(fieldName, fieldType, { error: 'fields with names other than "component"' }),
  defaults: z.optional(z.looseObject({})),
  saved: z.optional(flag),
  requires: listOf(z.looseObject({ name, fields: z.looseObject({}) }, { error: 'a component' })),
  ambient: z.optional(flag),
});

const codec = z.strictObject({
  save: callable,
  load: callable,
  digest: z.optional(callable),
  detached: z.optional(flag),
});

const resource = z.strictObject({
  name,
  create: callable,
  saved: z.optional(z.union([flag, codec])),
  ambient: z.optional(flag),
  schema: z.optional(z.instanceof(z.core.$ZodType, { error: 'a zod schema' })),
  dispose: z.optional(callable),
});

const system = z.strictObject({
  name,
  phase: z.optional(oneOf([...TICK_PHASES, ...FRAME_PHASES])),
  before: listOf(name),
  after: listOf(name),
  every: z.optional(wholeNumberIn(1, 0x7fffffff)),
  staggered: z.optional(flag),
  readOnly: z.optional(flag),
  run: callable,
});

const command = z.strictObject({
  name,
  schema: z.instanceof(z.core.$ZodType, { error: 'a zod schema' }),
  check: z.optional(callable),
  queueAs: z.optional(callable),
  hostOnly: z.optional(flag),
  cost: z.optional(callable),
  apply: callable,
});

/** For checking only: definitions are known by identity, so the parsed copy must not be used. */
export const ecsPluginSchema = z.strictObject({
  name,
  needs: listOf(name),
  formerNames: listOf(name),
  version: z.optional(wholeNumberIn(1, 0xffffffff)),
  migrate: z.optional(callable),
  components: listOf(component),
  resources: listOf(resource),
  systems: listOf(system),
  commands: listOf(command),
  omit: listOf(name),
  overrides: listOf(z.strictObject({ command, apply: callable })),
  hooks: listOf(z.strictObject({ hook: z.strictObject({ name }), run: callable })),
  setup: z.optional(callable),
  start: z.optional(callable),
  stats: z.optional(callable),
});
