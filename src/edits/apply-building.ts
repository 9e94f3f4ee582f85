import { labelOf } from '../materials/stored.js';
import { quantise } from '../terrain/sampling.js';
import { Building, unpackPlan } from '../tiles/building.js';
import type { SampleWriter } from './write-samples.js';

/** Stands an edit's building on samples. Each sample that changes takes the edit's material. */
export const builder: SampleWriter = ({ patch, from, material }, samples, materials, stepsPerMetre) => {
  const building = new Building(unpackPlan(patch!));
  return (at, x, y, z) => {
    const ground = samples[at] / stepsPerMetre;
    const depth = building.standOn(ground, x - from[0], y - from[1], z - from[2]);
    if (depth === ground) return;
    samples[at] = quantise(depth * stepsPerMetre);
    materials[at] = labelOf(material);
  };
};
