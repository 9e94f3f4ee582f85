import type { FigureShape } from '../../../../public-view.js';
import { vec, type Vec3 } from '../../../../public.js';
import { blend, Model, paint, scatter, SIDES, times, TURN } from './model.js';

export const NAUTILUS = { hood: 1, head: 2, tentacleTips: 3, lantern: 4, lanternColour: '#FFC766' };

const [CREAM, RUST, PEARL] = [paint('#F0DDB8', 0.16), paint('#C2451E', 0.12), paint('#FFC078', 0.7)];
const [HOOD, FLESH] = [paint('#8A4426', 0.12), paint('#F59A78', 0.25)];
/** A whorl is three times the size of the one before. */
const GROWTH = Math.log(3) / TURN;
const SHELL_TURNS = 1.45;
const STRIPES = 24;

/** `angle` is 0 at the opening, and negative toward the middle. */
function onShell(angle: number, around: number): Vec3 {
  const size = Math.exp(GROWTH * angle);
  const out = size * (0.85 + 0.72 * Math.cos(TURN * around));
  return [0.66 * size ** 0.6 * Math.sin(TURN * around), 0.4 - out * Math.cos(angle), -out * Math.sin(angle)];
}

/** About 2.5 m across the shell. */
export function nautilusShape(detail: number): FigureShape {
  const model = new Model(detail);
  const stripes = model.count(STRIPES);
  model.sheet(
    stripes * (model.isFine ? 5 : 3),
    model.count(18),
    (along, around) => {
      const outer = Math.cos(TURN * around);
      // The stripes sweep back at the rim, and thin away toward the middle.
      const at = onShell(-TURN * SHELL_TURNS * along ** 1.25 - 0.2 * outer * outer * Math.min(1, 9 * along), around);
      const stripe = 0.1 + 0.9 * outer + 1.6 * Math.cos(TURN * stripes * along + Math.PI);
      return [at, along === 0 ? PEARL : blend(CREAM, RUST, outer < -0.5 ? 0 : stripe)];
    },
    true,
  );
  model.blob([0, 0.4, 0], [0.4, 0.3, 0.3], paint('#3A2018'));
  for (const side of SIDES) {
    for (let n = 0; n < 9; n++)
      model.glow(onShell(-0.35 - 0.72 * n, 0.5 + side * 0.2), 0.2, '#7DF0D8', { phase: n / 9 });
  }

  model.on(NAUTILUS.hood);
  model.blob([0, 0.08, -0.55], [0.62, 0.24, 0.78], (u, v) => (scatter(u, v) > 0.75 ? CREAM : HOOD), 16);
  model.on(NAUTILUS.head).blob([0, -0.5, -0.1], [0.58, 0.62, 0.75], FLESH, 12);
  for (const side of SIDES) {
    model.blob([side * 0.52, -0.28, -0.5], [0.16, 0.23, 0.23], paint('#FFF8E0', 0.9), 10);
    model.blob([side * 0.64, -0.28, -0.54], [0.07, 0.13, 0.1], paint('#100808'));
  }
  const count = model.count(20);
  for (let n = 0; n < count; n++) {
    const [angle, reach] = [(TURN * n) / count, 0.9 + 0.8 * scatter(n)];
    const points = [0.3, 0.42, 0.45, 0.75].map((out, step): Vec3 => {
      const spread = out * (n % 2 ? 1 : 0.6);
      return [
        spread * Math.sin(angle),
        spread * Math.cos(angle) - 0.6 - 0.03 * step * step,
        -0.55 - (reach * step) / 3,
      ];
    });
    const joint = (along: number) => NAUTILUS.head + along * along;
    model.tube(points, [0.085, 0.012], (u) => blend(FLESH, PEARL, u), { sides: 5, rows: 6, joint });
  }

  const bulb: Vec3 = [0, 0.85, -1.75];
  const stalk: Vec3[] = [[0, 0.2, -0.7], [0, 0.95, -0.95], [0, 1.25, -1.45], vec.add(bulb, [0, 0.1, 0])];
  model.on(NAUTILUS.lantern).tube(stalk, [0.05, 0.025], FLESH, { sides: 4 });
  model.blob(bulb, [0.17, 0.22, 0.17], paint(NAUTILUS.lanternColour, 1.8));
  model.glow(bulb, 1, NAUTILUS.lanternColour).glow(bulb, 3.2, NAUTILUS.lanternColour, { strength: 0.12 });
  const pivots: Vec3[] = [[0, 0, 0], [0, 0.2, 0], ...times(2, (): Vec3 => [0, -0.5, 0.1]), [0, 0.1, -0.3]];
  return model.finish('nautilus', { pivots, roughness: 0.3, grain: 12, glowReach: 130 });
}
