import { SIDES, type Body } from './column.js';
import type { LiquidField } from './field.js';

/** The bodies in and beside the awake columns, and the heavier ones that those lie on, however indirectly. */
export function awakeBodies(field: LiquidField): Body[] {
  const { bodies, awake } = field;
  bodies.refresh();
  const [found, stamp] = [[] as Body[], field.newStamps()];
  function add(body: Body | undefined, isDriven: boolean): void {
    if (!body) return;
    if (body.stamp !== stamp) {
      found.push(body);
      body.stamp = stamp;
      body.activeAt = field.step;
      body.isDriven = false;
    }
    body.isDriven ||= isDriven;
  }
  for (const column of awake) {
    for (let side = -1; side < SIDES; side++) {
      const { lowest } = side < 0 ? column : field.neighbour(column, side);
      for (let layer = lowest; layer; layer = layer.above) add(bodies.bodyOf(layer), column.isDriven);
    }
  }
  bodies.refresh();
  function addPartners({ partners, isDriven }: Body): void {
    for (const partner of partners) {
      if (partner.stamp === stamp && (partner.isDriven || !isDriven)) continue;
      add(partner, isDriven);
      addPartners(partner);
    }
  }
  for (const body of [...found]) addPartners(body);
  return found;
}
