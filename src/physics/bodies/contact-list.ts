import { withRoom } from '../../state/with-room.js';
import * as layout from '../simd/layout.js';

const { CONTACT_LENGTH } = layout;

/** An octant of the first thing, and the axis that the normal is nearest to. */
const BINS = 24;
/** Among contacts about as deep, those further out hold a body better. */
const OUTWARD_BONUS = 0.01;

/** Where things touch, or soon may. */
export class ContactList {
  numbers: Float64Array = new Float64Array(1024 * CONTACT_LENGTH);
  count = 0;
  private readonly bins = new Int32Array(BINS);
  private readonly scores = new Float64Array(BINS);

  add(x: number, y: number, z: number, normalX: number, normalY: number, normalZ: number, gap: number): void {
    const at = CONTACT_LENGTH * this.count++;
    if (at >= this.numbers.length - CONTACT_LENGTH) this.numbers = withRoom(this.numbers, at + 2 * CONTACT_LENGTH);
    const { numbers } = this;
    numbers[at] = x;
    numbers[at + 1] = y;
    numbers[at + 2] = z;
    numbers[at + 3] = normalX;
    numbers[at + 4] = normalY;
    numbers[at + 5] = normalZ;
    numbers[at + 6] = gap;
  }

  /** Of many contacts from `first` on, keeps the deepest in each direction from their middle. */
  thinOut(first: number): void {
    const { numbers, bins, scores, count } = this;
    if (count - first <= 8) return;
    const middle = [0, 0, 0];
    for (let n = first; n < count; n++)
      for (let axis = 0; axis < 3; axis++) middle[axis] += numbers[CONTACT_LENGTH * n + axis] / (count - first);
    bins.fill(-1);
    for (let n = first, at = CONTACT_LENGTH * first; n < count; n++, at += CONTACT_LENGTH) {
      const [x, y, z] = [numbers[at] - middle[0], numbers[at + 1] - middle[1], numbers[at + 2] - middle[2]];
      const [acrossX, up, acrossZ] = [Math.abs(numbers[at + 3]), Math.abs(numbers[at + 4]), Math.abs(numbers[at + 5])];
      const bin =
        Number(x > 0) +
        2 * Number(y > 1e-6) +
        4 * Number(z > 0) +
        (up >= acrossX && up >= acrossZ ? 0 : acrossX > acrossZ ? 8 : 16);
      const score = numbers[at + 6] - OUTWARD_BONUS * (Math.abs(x) + Math.abs(y) + Math.abs(z));
      if (bins[bin] >= 0 && scores[bin] <= score) continue;
      bins[bin] = n;
      scores[bin] = score;
    }
    this.count = first;
    for (const n of bins.sort())
      if (n >= 0) numbers.copyWithin(CONTACT_LENGTH * this.count++, CONTACT_LENGTH * n, CONTACT_LENGTH * (n + 1));
  }
}
