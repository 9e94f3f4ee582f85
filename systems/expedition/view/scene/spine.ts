import { directionOf, ease, turnBetween } from '../../../public-view.js';
import { vec, type ReadonlyVec3, type Vec3 } from '../../../public.js';

export interface Vertebra {
  at: Vec3;
  yaw: number;
  pitch: number;
}

export interface SpinePlan {
  readonly joints: number;
  /** Metres. */
  readonly length: number;
  /** The most radians from one joint to the next. */
  readonly bend: number;
  /** Seconds that a joint takes over most of a turn. */
  readonly lag: number;
  /** Radians a joint by which it lies curled until it has swum. */
  readonly curl: number;
}

/** A chain of joints that lies along the way that its head has gone, as nearly as it can bend. */
export class Spine {
  readonly vertebrae: Vertebra[] = [];
  /** Where the head has been, latest first, a link apart. */
  private trail: Vec3[] = [];
  private readonly link: number;

  constructor(private readonly plan: SpinePlan) {
    this.link = plan.length / (plan.joints - 1);
  }

  private layOut(head: ReadonlyVec3, yaw: number): void {
    let at: Vec3 = [...head];
    for (let n = 0; n <= this.plan.joints; n++, yaw += this.plan.curl) {
      if (n < this.plan.joints) this.vertebrae[n] = { at, yaw, pitch: 0 };
      this.trail[n] = at;
      at = vec.along(at, directionOf(yaw, 0), -this.link);
    }
  }

  /** `yaw` is needed only at first, and after a leap. */
  follow(head: ReadonlyVec3, yaw: number, seconds: number): void {
    const { trail, link, plan } = this;
    if (trail.length === 0 || vec.distance(head, trail[0]) > plan.length) this.layOut(head, yaw);
    while (vec.distance(head, trail[0]) >= link) {
      trail.unshift(vec.along(trail[0], vec.normalize(vec.subtract(head, trail[0])), link));
      trail.pop();
    }
    const lead = vec.distance(head, trail[0]) / link;
    let at: Vec3 = [...head];
    this.vertebrae.forEach((vertebra, n) => {
      const [x, y, z] = vec.subtract(at, vec.along(trail[n + 1], vec.subtract(trail[n], trail[n + 1]), lead));
      const level = Math.hypot(x, z);
      // Straight up or down, there is no yaw to go by.
      const turn = turnBetween(vertebra.yaw, Math.atan2(x, -z)) * Math.min(1, (3 * level) / link);
      vertebra.at = at;
      vertebra.yaw += ease(0, turn, plan.lag, seconds);
      vertebra.pitch = ease(vertebra.pitch, Math.atan2(y, level), plan.lag, seconds);
      const ahead = this.vertebrae[n - 1];
      if (ahead) {
        vertebra.yaw = ahead.yaw + vec.clamp(turnBetween(ahead.yaw, vertebra.yaw), -plan.bend, plan.bend);
        vertebra.pitch = vec.clamp(vertebra.pitch, ahead.pitch - plan.bend, ahead.pitch + plan.bend);
      }
      at = vec.along(at, directionOf(vertebra.yaw, vertebra.pitch), -link);
    });
  }
}
