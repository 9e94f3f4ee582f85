/** A guest who has a submarine in the world, whether connected or away. */
export interface GuestListing {
  /** The player that they are. */
  readonly id: number;
  readonly name: string;
  readonly isConnected: boolean;
}

/** None holds the secret. */
export type HostEvent =
  | { readonly type: 'joined' | 'away' | 'left' | 'removed' | 'resynced'; readonly id: number; readonly name: string }
  /** A page that had the secret was refused, since it is not at one of the host's addresses. */
  | { readonly type: 'foreign-page'; readonly origin: string }
  /** A command or a system threw, and the tick went on without the rest of it. */
  | { readonly type: 'fault'; readonly error: Error }
  /** The world cannot go on, and the host has closed. */
  | { readonly type: 'failed'; readonly error: Error };
