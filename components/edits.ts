import * as z from 'zod/mini';
import { defineEvent, defineHook, defineResource, type World } from '../src/ecs/index.js';
import type { Edit, StampMode } from '../src/edits/edit.js';
import type { StrokeExtent } from '../src/edits/strokes.js';
import type { Box } from '../src/math/box.js';

/** `edit` is a command, `drill` a vehicle's drill or deposit, `rockfall` a piece that breaks off or settles, and `system` anything else that the rules do themselves. */
export type EditCause = 'edit' | 'drill' | 'undo' | 'redo' | 'rockfall' | 'system';

/** Who changes the rock. */
export interface Editor {
  readonly cause: EditCause;
  /** The id of the player whose undo it belongs to. */
  readonly player?: number;
  /** The stable id of the vehicle that drilled. */
  readonly entity?: number;
}

/** One edit; or, for an undo or redo, a whole stroke, with the fields of its first edit. */
export interface TerrainChange extends Omit<Edit, 'patch' | 'stamp'>, Editor, Pick<EditReport, 'bounds'> {
  /** For a stamp. */
  readonly mode?: StampMode;
}

/** Cubic metres, by material's name. It has no entry for a material of which there is none. */
export type MaterialAmounts = Readonly<Record<string, number>>;

/** What a change of the rock did. Rock that only changes its material is removed as one and added as the other. */
export interface EditReport {
  /** In whole metres. Outside it, the density and the surface are as they were. */
  readonly bounds: Box;
  readonly removed: MaterialAmounts;
  readonly added: MaterialAmounts;
}

/** Emitted for every change of rock, undo and redo included. Its amounts are worked out when first read. */
export const TerrainEdited = defineEvent<TerrainChange & EditReport>({ name: 'edit' });

/** An edit was not made, because the edit log is full or an `AllowEdit` handler said no. */
export const EditRefused = defineEvent<Editor>({ name: 'hadal:editRefused' });

/** Asked before each edit by a command, a drill or falling rock. One `false` refuses it, and the rest of its command. */
export const AllowEdit = defineHook<(world: World, change: TerrainChange) => boolean>({ name: 'allowEdit' });

export interface PendingChange {
  /** For an undo or redo, the stroke's first. */
  readonly edit: Edit;
  readonly editor: Editor;
  /** The samples that may change. */
  readonly box: Box;
  /** An edit that is made in answer joins this stroke. */
  readonly stroke: number;
  /** The stroke that is undone or redone, if one is. */
  readonly rewound?: StrokeExtent;
}

/** Called just before any change of the rock. What a handler returns is called just after it. */
export const TerrainChanging = defineHook<(world: World, change: PendingChange) => (() => void) | void>({
  name: 'terrainChanging',
});

/** By player: the stroke that their latest `edit` command was part of. */
export const LatestStrokes = defineResource({
  name: 'hadal:latestStrokes',
  create: () => new Map<number, number>(),
  schema: z.map(z.uint32(), z.uint32()),
});
