import { useRef } from 'preact/hooks';
import { definePanel, eyeOf, shownPose, Stage, useFrame, useGame, Vector3 } from '../../../public-view.js';
import { entityOf, positionOf, resource, vec, type ReadonlyVec3, type World } from '../../../public.js';
import { metres } from '../wording.js';
import type { Target } from './advice.js';
import { turnsToward } from './aim.js';
import { clearOf, measurePanels, type Box, type Place } from './clearance.js';
import { adviceOf } from './guidance.js';

/** How far out the marker may go, in halves of the picture's width and height. */
const EDGE = { x: 0.86, y: 0.5 };
/** Metres ahead. Any nearer, and the ring would lie on the hull. */
const LEAST_AIM = 12;
/** Milliseconds for which the panels are taken to stay where they are. */
const MEASURE_PERIOD = 400;

/** Where a point appears, from -1 to 1 rightward and upward; or, if it is out of sight, the edge to turn toward. */
function project(world: World, point: ReadonlyVec3) {
  const { camera, scene } = resource(world, Stage);
  const offset = Vector3.FromArray(point).subtractInPlace(Vector3.FromArray(eyeOf(world)));
  const seen = Vector3.TransformNormal(offset, camera.getViewMatrix());
  const spread = Math.tan(camera.fov / 2) * Math.max(0.01, Math.abs(seen.z));
  const isBehind = seen.z > 0;
  // Straight astern has no side, so it takes one.
  const across = isBehind ? (Math.sign(seen.x) || 1) * Math.hypot(seen.x, seen.z) : seen.x;
  const [x, y] = [across / spread / scene.getEngine().getAspectRatio(camera), seen.y / spread];
  const excess = Math.max(Math.abs(x) / EDGE.x, Math.abs(y) / EDGE.y);
  const isOutside = isBehind || excess > 1;
  return isOutside ? { x: x / excess, y: y / excess, isOutside } : { x, y, isOutside };
}

/** As `project`, but a target astern is at the side however high or low it lies, since the nose cannot tip over. */
function placeOfTarget(world: World, position: ReadonlyVec3) {
  const place = project(world, position);
  const { right } = turnsToward(world, position);
  return place.isOutside && Math.abs(right) > Math.PI / 2 ? { ...place, x: Math.sign(right) * EDGE.x, y: 0 } : place;
}

const transformTo = ({ x, y }: Place) => `translate(${(50 * x).toFixed(2)}cqw, ${(-50 * y).toFixed(2)}cqh)`;

function positionNow(world: World, { position, follows }: Target): ReadonlyVec3 {
  const entity = follows === undefined ? undefined : entityOf(world, follows);
  return entity === undefined ? position : positionOf(world, entity);
}

function setHidden(node: HTMLElement, isHidden: boolean): void {
  if (node.hidden !== isHidden) node.hidden = isHidden;
}

/** Gives the target's range. */
function placeMarker(world: World, marker: HTMLElement, target: Target, panelBoxes: () => Box[]): number {
  const [sign, label] = marker.children as Iterable<HTMLElement>;
  const position = positionNow(world, target);
  const { isOutside, ...seen } = placeOfTarget(world, position);
  // In sight it is steered by, so it must stay on its target.
  const place = isOutside ? clearOf(panelBoxes(), seen) : seen;
  marker.style.transform = transformTo(place);
  sign.style.rotate = `${isOutside ? Math.atan2(seen.x, seen.y) - Math.PI / 4 : Math.PI / 4}rad`;
  // Near a side, the label slides inward to stay in the picture.
  label.style.translate = `${Math.round(-50 - 50 * place.x ** 3)}%`;

  const look = isOutside ? 'arrow' : target.isFaint ? 'faint' : 'located';
  if (sign.dataset.look !== look) sign.dataset.look = look;
  const range = vec.distance(position, shownPose(world).position);
  const text = target.isFaint ? (target.label ?? 'Faint echo') : `${target.label ?? ''} ${metres(range)}`.trim();
  if (label.textContent !== text) label.textContent = text;
  return range;
}

/** What moves in every frame is written straight to its element. */
function Bearing() {
  const { world } = useGame();
  const whole = useRef<HTMLDivElement>(null);
  const panels = useRef({ boxes: [] as Box[], at: -Infinity }).current;

  function panelBoxes(): Box[] {
    const now = performance.now();
    if (now - panels.at > MEASURE_PERIOD)
      [panels.boxes, panels.at] = [measurePanels(whole.current!.parentElement!), now];
    return panels.boxes;
  }

  useFrame(() => {
    const [ring, byTheWay, marker] = whole.current!.children as Iterable<HTMLElement>;
    const { target, aside } = adviceOf(world) ?? {};
    setHidden(byTheWay, !aside);
    if (aside) placeMarker(world, byTheWay, aside, panelBoxes);
    for (const node of [ring, marker]) setHidden(node, !target);
    if (!target) return;
    const range = placeMarker(world, marker, target, panelBoxes);
    const { position, forward } = shownPose(world);
    ring.style.transform = transformTo(project(world, vec.along(position, forward, Math.max(range, LEAST_AIM))));
  });

  return (
    <div ref={whole} aria-hidden="true">
      <div class="hadal-quest-aim" hidden />
      {['hadal-quest-aside', 'hadal-quest-marker'].map((name) => (
        <div class={name} hidden>
          <div class="hadal-quest-sign" />
          <div class="hadal-quest-range" />
        </div>
      ))}
    </div>
  );
}

/** Marks the guide's targets in the picture, and where the nose points at the goal's range. The guide says the same in words. */
export const bearingPanel = definePanel({ name: 'bearing', dock: 'over', View: Bearing });
