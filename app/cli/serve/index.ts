import { existsSync } from 'node:fs';
import { newToken } from '../../../src/net/protocol.js';
import { host, type HostEvent, type Server } from '../../net/index.js';
import type { Simulation } from '../../simulation.js';
import { STOP_SIGNALS } from '../files.js';
import { checkOutputs, type Output } from '../output-guard.js';
import { sendLogsToStderr } from '../output.js';
import { worldInputFiles } from '../world-inputs.js';
import { claimWorld } from './claim.js';
import { openConsole } from './console.js';
import { Keeper } from './keeper.js';
import { openServedWorld, pageModuleFor, type ServedWorldFlags } from './open.js';
import { readSecret, writeSecret } from './secret-file.js';

export interface ServeFlags extends ServedWorldFlags {
  port: number;
  host?: string;
  publicUrl?: string;
  newSecret?: boolean;
  record?: string;
  force?: boolean;
}

/** Milliseconds between two lines about faults, or about foreign pages: either can come at any rate. */
const COMPLAINT_GAP = 10_000;

const NEWS = {
  joined: 'joined',
  away: 'is away',
  left: 'left',
  removed: 'was removed',
  resynced: 'needed the world again',
};

/** What guests wrote cannot work the terminal. */
const say = (text: string): void => void process.stderr.write(`${text.replace(/[^\P{Cc}\n]/gu, ' ')}\n`);
const log = (text: string): void => say(text.replaceAll('\n', ' '));

function createReporter(keeper: Keeper, onFailure: (error: Error) => void): (event: HostEvent) => void {
  const complainedAt = new Map<string, number>();
  return (event) => {
    if (event.type === 'failed') return onFailure(event.error);
    if ('name' in event) return log(`${event.name} (${event.id}) ${NEWS[event.type]}.`);
    const last = complainedAt.get(event.type);
    if (last !== undefined && performance.now() < last + COMPLAINT_GAP) return;
    complainedAt.set(event.type, performance.now());
    if (event.type === 'foreign-page')
      log(
        `A page at ${event.origin.slice(0, 100)} was refused. If guests reach this host there, give it as --public-url.`,
      );
    else
      log(
        `${event.error.message}. The dive goes on.${last === undefined ? ` The last save is kept as ${keeper.keepLastSave()}.` : ''}`,
      );
  };
}

function announce(server: Server, flags: ServeFlags): void {
  process.stdout.write(`${server.url}\n`);
  const isLocal = /^http:\/\/(127\.|\[::1\])/.test(server.url);
  say(
    isLocal
      ? 'Only this machine can open that link; --host 0.0.0.0 lets others in.'
      : 'Anyone who has that link can join.',
  );
  if (!isLocal && server.url.startsWith('http:'))
    say('It is not encrypted: beyond a network that you trust, use a proxy with TLS.');
  if (flags.port === 0) say('With --port 0, the link does not outlast this run.');
  say('Type help for commands. Ctrl-C saves and stops.');
}

async function hostUntilStopped(sim: Simulation, path: string, flags: ServeFlags): Promise<void> {
  const secret = (flags.newSecret || !existsSync(path) ? undefined : readSecret(path)) ?? newToken();
  const keeper = new Keeper(sim, { save: path, recording: flags.record }, log);
  let stop: (failure?: Error) => void = () => {};
  const stopped = new Promise<Error | undefined>((resolve) => (stop = resolve));
  const { port, host: address, publicUrl } = flags;
  const pageModule = await pageModuleFor(sim, flags, log);
  const onEvent = createReporter(keeper, stop);
  const server = await host(sim, { port, host: address, publicUrl, secret, pageModule, dedicated: true, onEvent });

  // npm passes on a Ctrl-C that the terminal has sent already, so a second one must not cut the last save short.
  const onSignal = () => stop();
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  let failure: Error | undefined;
  try {
    writeSecret(path, secret);
    await keeper.start();
    announce(server, flags);
    const invite = (next: string) => (
      writeSecret(path, next),
      void process.stdout.write(`${server.replaceSecret(next)}\n`)
    );
    const closeConsole = openConsole({ sim, server, invite }, say);
    failure = await stopped;
    closeConsole();
  } finally {
    await server.close();
    await keeper.stop(failure !== undefined);
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  }
  if (failure)
    throw new Error(`the world has stopped, and ${path} is its last good save: ${failure.message}`, { cause: failure });
  say(`Saved ${path}.`);
}

export async function serve(path: string, flags: ServeFlags): Promise<void> {
  const inputs = worldInputFiles(flags);
  const outputs: Output[] = [{ path, kind: 'save' }];
  if (flags.record !== undefined) outputs.push({ path: flags.record, kind: 'recording' });
  sendLogsToStderr();
  // Opening it first gives the better error for a file that is no save.
  const sim = await openServedWorld(path, flags, log);
  try {
    checkOutputs(outputs, { inputs, source: path, force: flags.force });
    const release = await claimWorld(path);
    await hostUntilStopped(sim, path, flags).finally(release);
  } finally {
    await sim.dispose();
  }
}
