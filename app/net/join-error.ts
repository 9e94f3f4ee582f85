import type { Ending } from '../../src/net/protocol.js';

/** Why a guest could not join, or is out. Its message is fit to show a player, and never holds the secret. */
export class JoinError extends Error {
  override name = 'JoinError';

  constructor(
    readonly reason: Ending,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
