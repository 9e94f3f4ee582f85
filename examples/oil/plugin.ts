// A new liquid is data: the engine flows, saves and draws it.
import { defineLiquid, pour, type Plugin, type Recipe } from 'hadal';

/** A rock canopy on four legs, hollow beneath, to catch what rises. */
export const canopy: Recipe = {
  spawn: [0, 9, 30],
  density: {
    type: 'union',
    smooth: 2,
    of: [
      { type: 'sum', of: [{ type: 'plane' }, { type: 'fractal', frequency: 0.03, amplitude: 2, flat: true }] },
      {
        type: 'subtraction',
        from: { type: 'box', center: [0, 19, 0], size: [26, 8, 26] },
        remove: { type: 'box', center: [0, 14, 0], size: [20, 10, 20] },
      },
      ...[-12, 12].flatMap((x) => [-12, 12].map((z) => ({ type: 'box', center: [x, 7, z], size: [3, 20, 3] }))),
    ],
  },
};

export const oil: Plugin = {
  name: 'oil',
  // At 850 kg/m³ it rises through the sea, and lies under any air.
  liquids: [defineLiquid({ name: 'oil', density: 850, speed: 3, flow: 2, colour: '#4A3208', surface: 'murky' })],
  setup: (world) => pour(world, { liquid: 'oil', at: [0, 7, 0], volume: 200 }),
};
