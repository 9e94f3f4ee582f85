// What is drawn over a map's terrain, on a 2D canvas in CSS pixels.
import { findPlayer, guestNameOf, playersOf } from '../../../components/player.js';
import { Markers } from '../../../components/sonar.js';
import { Submarine } from '../../../components/submarine.js';
import { isDeclared, query, resource, store, type World } from '../../../src/ecs/index.js';
import type { MapSymbol, MapSymbolSource } from '../../input/view-plugin.js';
import { shownPose } from '../../render/pose.js';
import { fogAt } from '../commands.js';
import { PALETTE } from './palette.js';
import type { shownPing } from './pings.js';
import { pixelsPerMetre, toPixels, type Viewport } from './viewport.js';

type Pen = CanvasRenderingContext2D;

const RING = 'M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0';
const FLAG = 'M12 12V-5l12 4.5l-12 4.5M11 12h2';
const ARROW = 'M0-9L6.5 7L0 3.5L-6.5 7Z';
const ICON_SCALE = 0.75;
/** A symbol further than this many metres above or below the slice is drawn faint. */
const NEAR_SLICE = 16;

export const markerSymbols: MapSymbolSource = (world) =>
  Array.from(resource(world, Markers).byId.values(), (marker) => ({
    ...marker,
    colour: PALETTE.marker,
    icon: FLAG,
    throughFog: true,
  }));

/** Those near the viewport that the fog does not hide. */
export function gatherSymbols(world: World, sources: readonly MapSymbolSource[], viewport: Viewport): MapSymbol[] {
  const isShown = ({ position: [x, y, z], throughFog }: MapSymbol) =>
    Math.max(Math.abs(x - viewport.x), Math.abs(z - viewport.z)) < 0.6 * viewport.span &&
    (throughFog || fogAt(world, x, y, z) !== 'unexplored');
  return sources.flatMap((source) => [...source(world)].filter(isShown));
}

function stroke(pen: Pen, path: Path2D, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

function drawLabel(pen: Pen, label: string): void {
  Object.assign(pen, { font: '600 12px system-ui, sans-serif', lineWidth: 3 });
  Object.assign(pen, { strokeStyle: PALETTE.fog, fillStyle: PALETTE.text });
  pen.strokeText(label, 13, 0);
  pen.fillText(label, 13, 0);
}

export function drawSymbol(pen: Pen, viewport: Viewport, symbol: MapSymbol, isLabelled: boolean): void {
  const { position, colour, icon = RING, label } = symbol;
  pen.save();
  pen.translate(...toPixels(viewport, position[0], position[2]));
  pen.globalAlpha = viewport.isChart || Math.abs(position[1] - viewport.y) <= NEAR_SLICE ? 1 : 0.55;
  pen.lineCap = pen.lineJoin = 'round';
  if (label && isLabelled) drawLabel(pen, label);
  pen.scale(ICON_SCALE, ICON_SCALE);
  pen.translate(-12, -12);
  const path = new Path2D(icon);
  stroke(pen, path, PALETTE.fog, 6);
  stroke(pen, path, colour, 2.8);
  pen.restore();
}

/** Every player and submarine. The local player is last, and so on top. */
export function arrowsOf(world: World) {
  const submarines = isDeclared(world, Submarine) ? query(world, [store(world, Submarine)]) : [];
  const local = findPlayer(world);
  return [...new Set([...submarines, ...playersOf(world)])]
    .map((entity) => ({ ...shownPose(world, entity), isLocal: entity === local, name: guestNameOf(world, entity) }))
    .sort((a, b) => Number(a.isLocal) - Number(b.isLocal));
}

type Arrow = ReturnType<typeof arrowsOf>[number];

export function drawArrow(
  pen: Pen,
  viewport: Viewport,
  { position, yaw, isLocal, name }: Arrow,
  isLabelled: boolean,
): void {
  const arrow = new Path2D(ARROW);
  pen.save();
  pen.translate(...toPixels(viewport, position[0], position[2]));
  pen.lineJoin = 'round';
  if (name && isLabelled && !isLocal) drawLabel(pen, name);
  pen.rotate(yaw);
  stroke(pen, arrow, PALETTE.fog, 3);
  pen.fillStyle = isLocal ? PALETTE.submarine : PALETTE.text;
  pen.fill(arrow);
  pen.restore();
}

export function drawPing(pen: Pen, viewport: Viewport, ping: NonNullable<ReturnType<typeof shownPing>>): void {
  const front = new Path2D();
  front.arc(...toPixels(viewport, ping.origin[0], ping.origin[2]), ping.radius * pixelsPerMetre(viewport), 0, 7);
  pen.globalAlpha = 0.25 * ping.strength;
  stroke(pen, front, PALETTE.ping, 8);
  pen.globalAlpha = Math.sqrt(ping.strength);
  stroke(pen, front, PALETTE.ping, 1.5);
  pen.globalAlpha = 1;
}
