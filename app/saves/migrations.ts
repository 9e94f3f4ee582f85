// One step for each released format version, on plain data. The rest of the engine knows only the newest.
import type { FileKind } from '../../src/state/file.js';
import { fromVersion1 } from './from-version-1.js';

/** Raise it when a release computes anything differently: recordings then give `rulesChanged`, not a divergence. */
export const RULES_VERSION = 2;

/** The step from version 1 comes first. */
const STEPS = [fromVersion1];

/** A file's content as the newest format has it. */
export const migrateContent = (kind: FileKind, version: number, content: unknown): unknown =>
  STEPS.slice(version - 1).reduce((older, step) => step[kind](older), content);
