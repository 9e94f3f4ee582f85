import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Box } from '../../../src/math/box.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { depthsThrough, POINTS, type Survey } from './survey.js';

const WATER = [4, 35, 77];
const NEAR_ROCK = [176, 190, 184];
const FAR_ROCK = [44, 76, 92];

interface PlanProps {
  /** The axis that is looked along. */
  axis: 1 | 2;
  survey: Survey;
  region: Box;
  works: readonly Box[];
  submarine: ReadonlyVec3;
}

/** The rock, what was built, the submarine and the region, from above or from the south. */
export function Plan({ axis, survey, region, works, submarine }: PlanProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const picture = new ImageData(POINTS, POINTS);
    depthsThrough(survey, region, axis).forEach((depth, n) => {
      const colour = depth < 0 ? WATER : NEAR_ROCK.map((near, part) => near + depth * (FAR_ROCK[part] - near));
      picture.data.set([...colour, 255], 4 * n);
    });
    canvas.current!.getContext('2d')?.putImageData(picture, 0, 0);
  }, [survey, region, axis]);

  const { box, stride } = survey;
  /** In the picture's pixels, whose middles are the samples. */
  const placeOf = ([x, y, z]: ReadonlyVec3) =>
    [x - box.min[0], axis === 1 ? z - box.min[2] : box.max[1] - y].map((metres) => metres / stride + 0.5);
  function outline({ min, max }: Box): string {
    const [[left, first], [right, second]] = [placeOf(min), placeOf(max)];
    return `M${left} ${first}H${right}V${second}H${left}z`;
  }
  const [cx, cy] = placeOf(submarine);
  const title = axis === 1 ? 'From above' : 'From the south';
  return (
    <figure class="hadal-plan">
      <canvas ref={canvas} width={POINTS} height={POINTS} aria-hidden="true" />
      <svg viewBox={`0 0 ${POINTS} ${POINTS}`} role="img" aria-label={`The region's outline, ${title.toLowerCase()}`}>
        <path class="hadal-plan-works" d={works.map(outline).join('')} />
        <path class="hadal-plan-outside" d={`M0 0H${POINTS}V${POINTS}H0z${outline(region)}`} />
        <path class="hadal-plan-region" d={outline(region)} />
        <circle cx={cx} cy={cy} r={1.3} />
      </svg>
      <figcaption class="hadal-detail">{title}</figcaption>
    </figure>
  );
}
