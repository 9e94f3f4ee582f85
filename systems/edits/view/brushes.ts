import { Materials } from '../../../components/terrain.js';
import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import { BRUSH_TOOLS, isHard, type Tool as BrushName } from '../../../src/edits/edit.js';
import type { MaterialName } from '../../../src/materials/material.js';
import type { Choice, Slider, Tool } from '../../input/view-plugin.js';
import { PREVIEW_SHAPES } from '../../render/materials/outline.js';
import { defaultBrush, type Brush } from './brush-request.js';
import { beginBrushStroke } from './brush-stroke.js';

const LOOKS: Record<BrushName, { label: string; colour: string; icon: string }> = {
  carve: { label: 'Carve', colour: '#FF7A59', icon: 'M2 10h4a6 6 0 0 0 12 0h4v10H2zM9 6h6' },
  fill: { label: 'Fill', colour: '#7CF29A', icon: 'M2 16h3a7 9 0 0 1 14 0h3v4H2zM9.5 14h5M12 11.5v5' },
  smooth: { label: 'Smooth', colour: '#8FD8FF', icon: 'M2 9l4-4 4 5 4-5 4 5 4-4M2 18c6-6 12 4 20-2' },
  flatten: { label: 'Flatten', colour: '#FFD866', icon: 'M2 20l4-6h12l4 6zM12 3v7M9 7l3 3 3-3' },
  erode: { label: 'Erode', colour: '#B9A2FF', icon: 'M2 21l7-11 3 5 3-5 7 11zM7 2L6 5M13 2l-1 3M19 2l-1 3M12 15v6' },
  paint: { label: 'Paint', colour: '#FFFFFF', icon: 'M4 4h13v5H4zM17 6h3v6h-9v3M9.5 15h3v6h-3z' },
};

/** Shape and size carry over from one brush to the next; each keeps its own strength, edge and material. */
interface Settings {
  shared: Pick<Brush, 'shape' | 'radius'>;
  own: Map<BrushName, Omit<Brush, 'radius'>>;
}

const BrushSettings = defineResource({
  name: 'brushSettings',
  saved: false,
  create: (): Settings => ({
    shared: { shape: 'sphere', radius: 3 },
    own: new Map(BRUSH_TOOLS.map((tool) => [tool, defaultBrush(tool)])),
  }),
});

const shared = (world: World) => resource(world, BrushSettings).shared;
const own = (world: World, tool: BrushName) => resource(world, BrushSettings).own.get(tool)!;
const brushOf = (world: World, tool: BrushName): Brush => ({ ...own(world, tool), ...shared(world) });

const shape: Choice<Brush['shape']> = {
  label: 'Shape',
  choices: PREVIEW_SHAPES.map((name) => ({ name })),
  get: (world) => shared(world).shape,
  set: (world, value) => (shared(world).shape = value),
};

/** Shown as a width, which is what the eye judges. */
const size: Slider = {
  label: 'Size',
  min: 2,
  max: 24,
  step: 1,
  wheel: true,
  format: (metres) => `${metres} m`,
  get: (world) => 2 * shared(world).radius,
  set: (world, metres) => (shared(world).radius = metres / 2),
};

const share = (tool: BrushName, field: 'strength' | 'softness', label: string, min: number): Slider => ({
  label,
  min,
  max: 100,
  step: 10,
  format: (percent) => `${percent}%`,
  get: (world) => Math.round(100 * own(world, tool)[field]),
  set: (world, percent) => (own(world, tool)[field] = percent / 100),
});

const material = (tool: BrushName): Choice<MaterialName> => ({
  label: 'Material',
  choices: (world) => resource(world, Materials).all,
  get: (world) => own(world, tool).material,
  set: (world, value) => (own(world, tool).material = value),
});

function brushTool(name: BrushName): Tool {
  const { label, icon, colour } = LOOKS[name];
  const settings = [shape, size, share(name, 'strength', 'Strength', 10), share(name, 'softness', 'Soft edge', 0)];
  return {
    name,
    label,
    icon,
    settings: name === 'paint' || name === 'fill' ? [...settings, material(name)] : settings,
    press: (world) => beginBrushStroke(world, () => brushOf(world, name)),
    preview(world, { hit }, isHeld) {
      const brush = brushOf(world, name);
      // A held hard brush aims through its own work, which then shows its place better than an outline could.
      if (!hit || (isHeld && isHard(brush))) return undefined;
      const swatch =
        name === 'paint' ? resource(world, Materials).all.find((each) => each.name === brush.material) : undefined;
      const { radius, shape, softness } = brush;
      return { center: hit.point, radius, shape, softness, colour: swatch?.colour ?? colour };
    },
  };
}

/** Carve, fill, smooth, flatten, paint and erode. */
export const brushes: readonly Tool[] = BRUSH_TOOLS.map(brushTool);
