// Reads an address as a person may have typed it.
import { InputError, messageOf } from '../../src/validation/parse.js';

/** Told of a parameter that is ignored, with the words for a player. */
export type OnFault = (parameter: string, text: string) => void;

const LONGEST_QUOTED = 24;

/** The one of these names that is spelt so, in whatever letter case. */
export const nameAmong = <Name extends string>(text: string, names: readonly Name[]): Name | undefined =>
  names.find((name) => name.toLowerCase() === text.toLowerCase());

export const choiceOf =
  <Name extends string>(names: readonly Name[]) =>
  (text: string): Name => {
    const name = nameAmong(text, names);
    if (name) return name;
    throw new InputError(`It can be ${names.slice(0, -1).join(', ')} or ${names.at(-1)}.`);
  };

/** Undefined if it is absent or blank. */
export const textOfParameter = (search: string, name: string): string | undefined =>
  [...new URLSearchParams(search)].find(([key]) => nameAmong(key, [name]))?.[1].trim() || undefined;

/** `read` throws a sentence that says what is wrong. The parameter then counts as absent; without `onFault`, this throws. */
export function readParameter<Value>(
  search: string,
  name: string,
  read: (text: string) => Value,
  onFault?: OnFault,
): Value | undefined {
  const text = textOfParameter(search, name);
  try {
    return text === undefined ? undefined : read(text);
  } catch (cause) {
    const quoted = text!.length > LONGEST_QUOTED ? `${text!.slice(0, LONGEST_QUOTED)}…` : text;
    const fault = `The address has “${name}=${quoted}”, which was ignored. ${messageOf(cause)}`;
    if (!onFault) throw new InputError(fault, { cause });
    onFault(name, fault);
    return undefined;
  }
}
