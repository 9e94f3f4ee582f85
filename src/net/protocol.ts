// The messages of co-op: one MessagePack value to a binary WebSocket message. docs/co-op.md tells how they are used.
import * as z from 'zod/mini';
import { FIRST_PLAYER, sentCommandSchema } from '../ecs/commands.js';
import type { SentCommand } from '../ecs/saved-data.js';
import { encodeExactly } from '../state/encode-exactly.js';
import { decodePlain } from '../state/plain-data.js';
import { BRICK_AREA, BRICK_SIDE } from '../terrain/bricks.js';
import { bytes, triple, wholeNumberIn } from '../validation/fields.js';
import { InputError, messageOf, parse } from '../validation/parse.js';
import { checkStructure } from './check-structure.js';
import { CONTROL, packExactly, unpackControls } from './controls.js';
import { MAX_NAME_LENGTH, MAX_SENDS_A_MESSAGE } from './limits.js';

/** Raise it with any change to the messages. An `offer` must keep its `type` and `protocol`. */
export const PROTOCOL_VERSION = 1;

/** Why a guest is out, and should not try again by itself. */
const ENDINGS = [
  'left',
  'removed',
  'replaced',
  'full',
  'uninvited',
  'incompatible',
  'bad-message',
  'unreachable',
  'failed',
] as const;
export type Ending = (typeof ENDINGS)[number];

/** One line, without control characters, the marks that turn text round, or a tower of accents. */
export const tidyPlayerName = (name: string): string =>
  [
    ...name
      .toWellFormed()
      .replace(/[\s\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff]+/gu, ' ')
      .replace(/(\p{M}{4})\p{M}+/gu, '$1')
      .trim(),
  ]
    .slice(0, MAX_NAME_LENGTH)
    .join('')
    .trim();

const tick = wholeNumberIn(0, Number.MAX_SAFE_INTEGER);
const count = tick;
const text = (most: number) => z.string().check(z.maxLength(most));
const tokenError = { error: '16 to 128 letters, digits, - or _' };
/** An invitation's secret, or a guest's key. Its error would quote it, so check it with `checkToken`. */
const token = z.string(tokenError).check(z.regex(/^[\w-]{16,128}$/, tokenError));

export function checkToken(place: string, field: string, value: unknown): string {
  if (z.safeParse(token, value).success) return value as string;
  throw new InputError(`${place}: ${field} is not valid; expected ${tokenError.error}`);
}

/** 128 random bits. */
export const newToken = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

const packedControls = z.instanceof(Int8Array).check(z.maxLength(8));
const message = <Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

const command = z.strictObject({ name: text(200), input: z.optional(z.unknown()) });
/** What one `send` queues, after the tick that it is meant for; 0 means the next. It has no sender: the host knows. */
const sendSchema = z.tuple([tick, z.union([packedControls, z.array(command).check(z.minLength(1), z.maxLength(8))])]);
export type Send = z.output<typeof sendSchema>;

const guestMessage = z.discriminatedUnion('type', [
  message('hello', {
    name: text(1000),
    key: token,
    /** Names a stay that outlasts its connections, and counts its sends so far, but for controls. */
    visit: z.optional(z.strictObject({ id: token, sent: count })),
    /** Where a copy of the world has got to, and in which run of the host. */
    resume: z.optional(z.strictObject({ run: token, tick })),
  }),
  message('send', { sends: z.array(sendSchema).check(z.maxLength(MAX_SENDS_A_MESSAGE)) }),
  message('ping', { clock: z.number() }),
  message('resync', {}),
  message('leave', {}),
]);
export type GuestMessage = z.output<typeof guestMessage>;

/** A command, a player's id with their controls, or the start of the hash after the tick. */
const entry = z.union([
  z.tuple([wholeNumberIn(FIRST_PLAYER, 0xffffffff), packedControls]),
  z.uint32(),
  sentCommandSchema,
]);
export type Entry = z.output<typeof entry>;

/** The number of the first tick, and then the entries of each. It has no type, since it is sent 32 times a second. */
const ticksMessage = z.tuple([tick], z.array(entry));
export type TicksMessage = z.output<typeof ticksMessage>;

const offer = message('offer', {
  protocol: z.uint32(),
  rules: z.uint32(),
  /** Names and versions of those that affect the world, in order. */
  plugins: z.array(z.tuple([z.string(), z.uint32()])),
  /** Core plugins that are left out or replaced. */
  without: z.array(z.string()),
  /** Whether the terrain is a function, which no save can hold. */
  needsTerrain: z.boolean(),
});
export type Offer = z.output<typeof offer>;

const brickLength = z.length(BRICK_AREA * BRICK_SIDE);
/** A brick of rock as it was after that many edits of the log. */
const dugBrick = z.strictObject({
  origin: triple(z.int32()),
  edits: count,
  samples: z.instanceof<typeof Int16Array<ArrayBufferLike>>(Int16Array).check(brickLength),
  materials: z.optional(z.instanceof<typeof Uint16Array<ArrayBufferLike>>(Uint16Array).check(brickLength)),
});
export type DugBrick = z.output<typeof dugBrick>;

const typedHostMessage = z.discriminatedUnion('type', [
  offer,
  /** A save comes in parts, so that a slow link is not taken for a dead one. */
  message('part', { bytes }),
  message('rock', { bricks: z.array(dugBrick) }),
  message('world', { run: token, tick, player: wholeNumberIn(FIRST_PLAYER, 0xffffffff), heard: count }),
  /** `heard` is how many of the visit's sends have come, so that the guest can send the rest again. */
  message('resumed', { heard: count }),
  /** `tick` is the first that a command sent with the ping could have been in. */
  message('pong', { clock: z.number(), tick, heard: count }),
  message('refused', { text: z.string() }),
  message('invitation', { secret: token }),
  message('end', { reason: z.enum(ENDINGS), text: z.string() }),
]);
export type HostMessage = z.output<typeof typedHostMessage> | TicksMessage;

export const writeMessage = (content: GuestMessage | HostMessage): Uint8Array => encodeExactly(content);

function decode(packed: Uint8Array): unknown {
  try {
    checkStructure(packed);
    return decodePlain(packed);
  } catch (cause) {
    throw new InputError(`message: ${messageOf(cause)}`, { cause });
  }
}

/** It throws nothing but an `InputError`. */
export const readGuestMessage = (packed: Uint8Array): GuestMessage => parse('message', guestMessage, decode(packed));

/** The same. Of an offer in another protocol, only the version is read. */
export function readHostMessage(packed: Uint8Array): HostMessage {
  const content = decode(packed);
  if (Array.isArray(content)) return parse('message', ticksMessage, content);
  const { data } = z.safeParse(z.object({ type: z.literal('offer'), protocol: z.uint32() }), content);
  if (data && data.protocol !== PROTOCOL_VERSION)
    return { ...data, rules: 0, plugins: [], without: [], needsTerrain: false };
  return parse('message', typedHostMessage, content);
}

export function entryOf(sent: SentCommand): Entry {
  const packed = sent.name === CONTROL && packExactly(sent.input);
  return packed ? [sent.sender ?? FIRST_PLAYER, packed] : sent;
}

/** With its keys in the order that `send` gives them, which the hash of a queue goes by. */
export const commandFrom = (sender: number, name: string, input: unknown): SentCommand =>
  sender === FIRST_PLAYER ? { name, input } : { name, input, sender };

export interface Tick {
  readonly commands: SentCommand[];
  readonly checkpoint: number | undefined;
}

export const tickOf = (entries: readonly Entry[]): Tick => ({
  commands: entries
    .filter((each) => typeof each !== 'number')
    .map((each) =>
      Array.isArray(each)
        ? commandFrom(each[0], CONTROL, unpackControls(each[1]))
        : commandFrom(each.sender ?? FIRST_PLAYER, each.name, each.input),
    ),
  checkpoint: entries.find((each) => typeof each === 'number'),
});
