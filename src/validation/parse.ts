import { closest, distance } from 'fastest-levenshtein';
import * as z from 'zod/mini';

/** Input that Hadal refuses. The message names the place, what was found and what was expected. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A fault in one part of a value. A reader of text turns its path into a line and column. */
export class FieldError extends InputError {
  constructor(
    place: string,
    readonly path: readonly PropertyKey[],
    readonly fault: string,
  ) {
    super(`${place}: ${fault}`);
  }
}

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (Array.isArray(value)) {
    const isShort = value.length <= 6 && !value.some(Array.isArray);
    return isShort ? `[${value.map(describe).join(', ')}]` : `a list of ${value.length}`;
  }
  // eslint-disable-next-line @typescript-eslint/no-base-to-string -- objects take the other branch
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** For checks too hot or too particular for a schema. */
export function refuse(place: string, field: string, found: unknown, expected: string): never {
  throw new InputError(`${place}: ${field} is ${describe(found)}; expected ${expected}`);
}

/** What to put after "expected" for an unknown name: the choices, and the closest one if it is near. */
export function oneOfNames(found: unknown, known: readonly string[], most = Infinity): string {
  if (known.length === 0) return 'none';
  const choices = `one of ${known.slice(0, most).join(', ')}${known.length > most ? ` and ${known.length - most} more` : ''}`;
  if (typeof found !== 'string' || found.length > 60) return choices;
  const typed = found.toLowerCase();
  const guess = closest(typed, known);
  const isClose = distance(typed, guess.toLowerCase()) <= Math.max(1, typed.length / 3);
  return isClose ? `${choices} (did you mean "${guess}"?)` : choices;
}

/** Expectations for the issues that a schema gives no wording of its own. */
const expectation: z.core.$ZodErrorMap = (issue) => {
  const definition = issue.inst?._zod.def;
  switch (issue.code) {
    case 'invalid_type':
      return `${/^[aeiou]/.test(issue.expected) ? 'an' : 'a'} ${issue.expected}`;
    case 'invalid_value':
      return oneOfNames(issue.input, issue.values.map(String));
    case 'unrecognized_keys':
      return oneOfNames(issue.keys[0], Object.keys((definition as z.core.$ZodObjectDef).shape));
    case 'too_big':
      return `at most ${issue.maximum}${issue.origin === 'array' ? ' items' : ''}`;
    case 'too_small':
      return `at least ${issue.minimum}${issue.origin === 'array' ? ' items' : ''}`;
    default:
      return 'a valid value';
  }
};

/** A union fails in every branch; the one that got past the value's type is the one that the user meant. */
function pinpoint(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== 'invalid_union') return issue;
  const meant = issue.errors.find(([first]) => first.path.length > 0 || first.code !== 'invalid_type');
  if (!meant) return issue;
  const inner = firstIssue(meant);
  return { ...inner, path: [...issue.path, ...inner.path] };
}

/** A misspelt key also makes the right key missing, and the misspelling is the cause. */
const firstIssue = (issues: readonly z.core.$ZodIssue[]): z.core.$ZodIssue =>
  pinpoint(issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]);

const pathText = (path: readonly PropertyKey[]): string => z.core.toDotPath([...path]) || 'the value';

/** The input with its defaults filled in, or an InputError about its first fault. */
export function parse<Schema extends z.core.$ZodType>(place: string, schema: Schema, input: unknown): z.output<Schema> {
  // Zod copies its options on every call, which is a quarter of a small parse, so only a failure is parsed with them.
  const plain = z.safeParse(schema, input);
  const result = plain.success ? plain : z.safeParse(schema, input, { error: expectation });
  if (result.success) return result.data;
  const issue = firstIssue(result.error.issues);
  if (issue.code === 'unrecognized_keys') {
    const path = [...issue.path, issue.keys[0]];
    throw new FieldError(place, path, `${pathText(path)} is unknown; expected ${issue.message}`);
  }
  const found = issue.path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], input);
  throw new FieldError(place, issue.path, `${pathText(issue.path)} is ${describe(found)}; expected ${issue.message}`);
}
