import { computed, signal } from '@preact/signals';
import { FLOOR, WALL } from '../../../../src/tiles/building.js';
import { locateFloorPlan, type PlanMap } from '../../../../src/tiles/floor-plan.js';
import { generateMaze } from '../../../../src/tiles/maze.js';
import { messageOf } from '../../../../src/validation/parse.js';
import { openWork } from '../../work.js';
import { mapOf, paintLine, type Point } from './drawing.js';
import type { Textures } from './palette.js';

export const mazeOf = (rooms: number, seed: number): PlanMap =>
  mapOf(generateMaze({ columns: rooms, rows: rooms, seed, ruin: 0.15 }));

const FIRST_MAZE = { rooms: 7, seed: 1 };
/** A number and its flips. */
const BYTES_A_TILE = 5;

const noTextures: Textures = { pictures: {}, atlases: {} };

export const work = await openWork(
  'tiles',
  { map: mazeOf(FIRST_MAZE.rooms, FIRST_MAZE.seed), textures: noTextures },
  { weigh: ({ map }) => BYTES_A_TILE * map.width * map.height * map.layers.length },
);

export const VIEWS = ['plain', 'dual-grid', 'layered', '3D'] as const;
export const TOOLS = ['paint', 'move'] as const;

interface Look {
  rooms: number;
  seed: number;
  view: (typeof VIEWS)[number];
  tool: (typeof TOOLS)[number];
  shadows: boolean;
  brush: number;
  flips: number;
  magentaKey: boolean;
  rawWidth: string;
  rawHeight: string;
}

export const look = await openWork<Look>(
  'tiles-look',
  {
    ...FIRST_MAZE,
    view: 'layered',
    tool: 'paint',
    shadows: true,
    brush: WALL,
    flips: 0,
    magentaKey: true,
    rawWidth: '64',
    rawHeight: '64',
  },
  { hasHistory: false },
);

export const shownMap = computed(() => work.value.map);

/** What the game would build, or why it would not. */
export const building = computed(() => {
  const { layers, planLayer } = shownMap.value;
  if (!layers[planLayer].tiles.some(Boolean)) return { refusal: 'there are no walls or pits yet' };
  try {
    return { located: locateFloorPlan(shownMap.value) };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
});

const WHOLE_MAP = { zoom: 1, centre: [0.5, 0.5] as Point };

/** What the flat views show. The centre is a share of the map's size, from its top-left. */
export const framing = signal(WHOLE_MAP);

export function replaceMap(map: PlanMap): void {
  work.set({ map });
  framing.value = WHOLE_MAP;
}

/** Lines until `work.endGesture` are undone together. */
export function paint(from: Point, to: Point, isErasing: boolean): void {
  const tile = isErasing ? FLOOR : look.value.brush;
  work.set({ map: paintLine(work.value.map, from, to, tile, tile === FLOOR ? 0 : look.value.flips) }, 'stroke');
}
