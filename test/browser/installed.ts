import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path in an environment variable, or else the first of these programs on PATH. */
export function findInstalled(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  const found = process.env[variable] ?? onPath;
  if (!found) throw new Error(`${names[0]} is not on PATH; install it, or set ${variable} to its executable`);
  return found;
}
