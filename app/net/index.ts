/**
 * Co-op: hosting a world, and joining one from a program. In a browser it has `join` alone.
 * @module hadal/net
 */
import { joinBy, type Guest, type JoinOptions } from './guest/join.js';
import { openNodeSocket } from './guest/socket-node.js';

export type { Guest, JoinOptions } from './guest/join.js';
export type { GuestState } from './guest/visit.js';
export type { GuestListing, HostEvent } from './host/events.js';
export { host, type HostOptions, type Server } from './host/index.js';
export { JoinError } from './join-error.js';

/** Resolves once the guest is in the world. Its copy then follows the host by itself, and reconnects if need be. */
export const join = (url: string | URL, options?: JoinOptions): Promise<Guest> => joinBy(openNodeSocket, url, options);
