import { ColorUtils } from '@gltf-transform/core';
import { MATERIALS } from '../edits/materials.js';
import { add, dot, length, normalize, smoothstep, subtract, type Vec3 } from '../math/vector.js';
import type { ChunkMesh } from '../meshing/mesh.js';
import type { Look } from '../terrain/look.js';

const linear = (colour: string): Vec3 => ColorUtils.hexToFactor<Vec3>(parseInt(colour.slice(1), 16), [0, 0, 0]);

/** Linear colours for a mesh's vertices: paint, or else the look's layers of rock with sand on what is level. */
export function colourRock({ origin, positions, normals, materials }: ChunkMesh, look: Look): Float32Array {
  const [layers, sand, paints] = [
    look.rock.map(linear),
    linear(look.sand),
    MATERIALS.map(({ colour }) => linear(colour)),
  ];
  const colours = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const place = add(origin, [positions[at], positions[at + 1], positions[at + 2]]);
    const outward = look.center && subtract(place, look.center);
    const level = outward
      ? dot(normalize(outward), [normals[at], normals[at + 1], normals[at + 2]]) || 0
      : normals[at + 1];
    const cycles = (outward ? length(outward) : place[1]) / look.rockPeriod;
    const layer = (cycles - Math.floor(cycles)) * layers.length;
    const [under, over] = [layers[Math.floor(layer) % layers.length], layers[Math.floor(layer + 1) % layers.length]];
    const sandy = look.sandCover > 0 ? smoothstep((level + 0.3 * look.sandCover - 1.06) / 0.1) : 0;
    const paint = materials?.[at / 3];
    for (let channel = 0; channel < 3; channel++) {
      const rock = under[channel] + (layer % 1) * (over[channel] - under[channel]);
      colours[at + channel] = paint ? paints[paint][channel] : rock + sandy * (sand[channel] - rock);
    }
  }
  return colours;
}
