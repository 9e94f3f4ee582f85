// docs/co-op.md states each of these.

export const MAX_GUESTS = 16;
/** Guests whose submarines are in the world, connected or away. */
export const MAX_SEATS = 128;
export const MAX_NAME_LENGTH = 24;

/** From a guest. */
export const MAX_MESSAGE_BYTES = 1 << 20;
export const MAX_SENDS_A_MESSAGE = 256;
/** Each is [a second, at once]. More messages end the connection, and more bytes are left unread for a while. */
export const MESSAGE_RATE = [200, 2000] as const;
export const BYTE_RATE = [256 << 10, 4 << 20] as const;

/** Of one guest's commands that wait their turn. */
export const MAX_WAITING = 4096;
export const MAX_WAITING_BYTES = 8 << 20;
/** How far ahead a guest may ask for a command to be applied. */
export const MAX_LEAD_TICKS = 32;
