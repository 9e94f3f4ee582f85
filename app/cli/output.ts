import { Console } from 'node:console';
import { inspect } from 'node:util';

/** As for `diff`: 1 means a difference, and 2 an error. */
export const EXIT_MISMATCH = 1;
export const EXIT_FAILURE = 2;
/** A recording played to its end, but its hashes come from other rules, so nothing was checked. */
export const EXIT_RULES_CHANGED = 3;

/** Writes a result to stdout: one line of JSON, or an aligned line for each field. */
export function printResult(result: object, { json }: { json?: boolean }): void {
  process.stdout.write(json ? `${JSON.stringify(result)}\n` : aligned(result));
}

function aligned(result: object): string {
  const fields = Object.entries(result).filter(([, value]) => value !== undefined);
  const width = Math.max(...fields.map(([name]) => name.length));
  return fields.map(([name, value]) => `${name.padEnd(width)}  ${readable(value)}\n`).join('');
}

function readable(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toFixed(2)));
  if (Array.isArray(value)) return value.map(readable).join(', ');
  if (typeof value !== 'object' || value === null) return String(value);
  return readable(Object.entries(value).map(([name, part]) => `${name} ${readable(part)}`));
}

/** Keeps what plugins log out of the result. */
export function sendLogsToStderr(): void {
  globalThis.console = new Console(process.stderr);
}

/** One line on stderr, followed by the stack and causes if HADAL_DEBUG is set. */
export function reportFailure(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  process.stderr.write(`hadal: ${message.trim().replace(/\s*\n\s*/g, ' ')}\n`);
  if (process.env.HADAL_DEBUG && error instanceof Error) process.stderr.write(`${inspect(error)}\n`);
}

/** Runs `work`, and puts `place`, usually a file's name, before the message of whatever it throws. */
export async function withErrorContext<Result>(place: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${place}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}
