import { expect, test } from 'vitest';
import { vec } from '../../../../../app/index.js';
import { Spine } from '../../../../../systems/expedition/view/scene/spine.js';

const plan = { joints: 14, length: 8, bend: 0.55, lag: 0.06, curl: 0.3 };

test('a body lies along the way that its head has gone', () => {
  const spine = new Spine(plan);
  // A circle of 4 m, at 5 m/s.
  for (let frame = 0; frame < 400; frame++) {
    const angle = (frame / 60) * (5 / 4);
    spine.follow([4 * Math.sin(angle), 0, -4 * Math.cos(angle)], 0, 1 / 60);
  }
  for (const { at } of spine.vertebrae) expect(Math.abs(vec.length(at) - 4)).toBeLessThan(0.4);
});

test('it keeps its length and does not kink when the head turns back, dives or leaps', () => {
  const spine = new Spine(plan);
  let head = [0, 0, 0];
  for (const step of [
    [0.1, 0, 0],
    [-0.1, 0, 0],
    [0, -0.1, 0],
    [0, 0, 0],
    [50, 0, 0],
  ]) {
    for (let frame = 0; frame < 90; frame++) {
      spine.follow((head = vec.add(head, step)), 0, 1 / 60);
      const links = spine.vertebrae.slice(1).map(({ at }, n) => vec.subtract(at, spine.vertebrae[n].at));
      expect(spine.vertebrae[0].at).toEqual(head);
      expect(links.reduce((sum, link) => sum + vec.length(link), 0)).toBeCloseTo(plan.length);
      const straightness = links.slice(1).map((link, n) => vec.dot(vec.normalize(link), vec.normalize(links[n])));
      expect(Math.acos(Math.min(1, ...straightness))).toBeLessThan(Math.SQRT2 * plan.bend);
    }
  }
});
