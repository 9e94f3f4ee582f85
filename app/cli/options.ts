// Options that several commands take.
import { InvalidArgumentError, Option, type Command } from 'commander';

/** A parser for an option's value. */
export const wholeNumber =
  (min = -Number.MAX_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    const value = Number(text);
    if (text.trim() !== '' && Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };

export const seedOption = () =>
  new Option('--seed <n>', 'the seed of a new world (default: 0)').argParser(wholeNumber());

export const terrainOption = (
  description = 'a preset, a recipe file, a heightmap, or a module that exports a terrain (default: ocean)',
) => new Option('--terrain <name|file>', description);

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const pluginOption = () =>
  new Option('--plugin <file>', 'a JavaScript or TypeScript module that exports a plugin; repeat for more').argParser(
    collect,
  );

export const withoutOption = () =>
  new Option('--without <name>', 'a core plugin to leave out, such as sonar; repeat for more').argParser(collect);

export const jsonOption = () => new Option('--json', 'print the result as one line of JSON');

export const forceOption = (description = 'let an output replace another save, or a file of another kind') =>
  new Option('--force', description);

/** Commander takes whatever follows an option for its value, even the next option. Negative numbers pass. */
export function refuseOptionsAsValues(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    const { parseArg = (text: string) => text } = option;
    option.argParser((text, earlier: unknown) => {
      if (!/^-(?!\.?\d)/.test(text)) return parseArg(text, earlier);
      throw new InvalidArgumentError(
        `It looks like an option. Give ${option.long} a value, or for a file write ./${text}.`,
      );
    });
  }
}
