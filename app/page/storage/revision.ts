// What is stored about a world, and which write may replace which.

/** A writer is one opening of a world in one tab. It numbers its saves in the order that it captures them. */
export interface Revision {
  writer: string;
  sequence: number;
  /** The first of its saves to hold the player's latest action. 0.1.0 did not record it. */
  played?: number;
}

export interface WorldEntry {
  id: string;
  name: string;
  seed: number;
  /** Milliseconds since 1970. */
  savedAt: number;
  revision: Revision;
}

export interface Write extends WorldEntry {
  bytes: Uint8Array;
  /** The revision that the writer opened, if it opened a stored world. */
  base: Revision | undefined;
  /** Where the save goes if another writer has saved a newer revision. */
  copyId: string;
  /** The world has only run by itself since the writer's last stored save. That is not worth a copy. */
  isIdle?: boolean;
}

/** Whether the write holds everything that a player did in the stored world. */
export const mayReplace = ({ revision: stored }: WorldEntry, { revision, base }: Write): boolean =>
  stored.writer === revision.writer ||
  (stored.writer === base?.writer && (stored.played ?? stored.sequence) <= base.sequence);

/** Whether the stored world is this revision, or a later one of the same writer. */
export const hasReached = (stored: Revision | undefined, { writer, sequence }: Revision): boolean =>
  stored?.writer === writer && stored.sequence >= sequence;
