import { findNodeAtLocation, parse, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import { describe, FieldError, InputError } from './parse.js';

const SYNTAX = { allowTrailingComma: true };
/** The parser calls itself for each level, and would overflow the stack. */
const MAX_DEPTH = 256;

const EXPECTED: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'JSON, with names and text in straight double quotes and comments after //',
  InvalidNumberFormat: 'a number such as 0.5',
  UnexpectedEndOfNumber: 'a number such as 0.5',
  PropertyNameExpected: 'a name in double quotes',
  ValueExpected: 'a value',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma before it',
  CloseBraceExpected: 'a closing }',
  CloseBracketExpected: 'a closing ]',
  EndOfFileExpected: 'the end of the file',
  UnexpectedEndOfComment: 'a closing */',
  UnexpectedEndOfString: 'a closing quote',
};

/** A fault at a place in a text. `offset` and `length` are in UTF-16 units, and `line` counts from 1. */
export class TextError extends InputError {
  readonly line: number;

  constructor(
    name: string,
    text: string,
    readonly offset: number,
    readonly length: number,
    readonly fault: string,
  ) {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    super(`${name}:${lines.length}:${lines.at(-1)!.length + 1}: ${fault}`);
    this.line = lines.length;
  }
}

/** Finds a key given twice. JSON would silently keep the last. */
function repeatedKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === 'property' ? child.children![0] : undefined;
    if (key && seen.has(key.value)) return key;
    seen.add(key?.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

/** The node at `path`, or for a missing field the object that lacks it. */
const nearestNode = (root: Node, path: readonly PropertyKey[]): Node =>
  findNodeAtLocation(root, [...path] as (string | number)[]) ?? nearestNode(root, path.slice(0, -1));

/**
 * Reads JSON that may have comments and trailing commas, and gives what `check` makes of it.
 * Faults of syntax, and those that `check` finds with `parse`, are reported as `name:line:column`.
 */
export function readJsonText<Result>(name: string, source: string, check: (value: unknown) => Result): Result {
  const text = source.replace(/^\uFEFF/, '');
  if (text.includes('\0'))
    throw new InputError(`${name}: this is not text; expected JSON, in UTF-8 or in UTF-16 with a byte order mark`);
  const faultAt = ({ offset, length }: Pick<Node, 'offset' | 'length'>, fault: string) =>
    new TextError(name, text, offset, length, fault);

  let depth = 0;
  const enter = (offset: number) => {
    if (++depth > MAX_DEPTH)
      throw faultAt({ offset, length: 1 }, `this is ${depth} levels deep; expected at most ${MAX_DEPTH}`);
  };
  const leave = () => void depth--;
  visit(text, { onArrayBegin: enter, onObjectBegin: enter, onArrayEnd: leave, onObjectEnd: leave }, SYNTAX);

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, SYNTAX)!;
  if (errors.length > 0) {
    const [{ error, offset, length }] = errors;
    const found = length > 0 ? describe(text.slice(offset, offset + length).replace(/^"|"$/g, '')) : 'the end';
    throw faultAt(errors[0], `found ${found}; expected ${EXPECTED[printParseErrorCode(error)] ?? 'valid JSON'}`);
  }
  const repeated = repeatedKey(root);
  if (repeated) throw faultAt(repeated, `${describe(repeated.value)} is given twice; expected it once`);

  try {
    return check(parse(text, [], SYNTAX));
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    const node = nearestNode(root, error.path);
    throw faultAt(node.parent?.type === 'property' ? node.parent : node, error.fault);
  }
}
