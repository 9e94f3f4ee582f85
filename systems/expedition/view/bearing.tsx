import { useRef } from 'preact/hooks';
import {
  definePanel,
  eyeOf,
  shownPose,
  Stage,
  useFrame,
  useGame,
  Vector3,
  type MapSymbolSource,
} from '../../public-view.js';
import { resource, vec, type ReadonlyVec3, type World } from '../../public.js';
import { ECHO } from '../finds/components.js';
import { FINDS } from '../finds/plans.js';
import { findsLeft, nextFind } from '../finds/finds.js';
import { turnsToward } from './aim.js';
import { clearOf, measurePanels, type Box, type Place } from './clearance.js';
import { NEAR } from './prompts.js';
import { metres, WHERE } from './wording.js';

const GOLD = '#FFD45A';
const DIAMOND = 'M12 2l8 10-8 10-8-10z';
const CHEVRONS = 'M5 6l7 6 7-6M5 12l7 6 7-6';
/** How far out the marker may go, in halves of the picture's width and height. */
const EDGE = { x: 0.86, y: 0.5 };
/** Metres from the submarine at which the maps show a faint echo's direction. */
const FAINT_DISTANCE = 56;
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

/** As `project`, but a find astern is at the side however high or low it lies, since the nose cannot tip over. */
function placeOfFind(world: World, position: ReadonlyVec3) {
  const place = project(world, position);
  const { right } = turnsToward(world, position);
  return place.isOutside && Math.abs(right) > Math.PI / 2 ? { ...place, x: Math.sign(right) * EDGE.x, y: 0 } : place;
}

const transformTo = ({ x, y }: Place) => `translate(${(50 * x).toFixed(2)}cqw, ${(-50 * y).toFixed(2)}cqh)`;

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
    const [node, find] = [whole.current!, nextFind(world)];
    if (node.hidden !== !find) node.hidden = !find;
    if (!find) return;
    const [ring, marker] = node.children as Iterable<HTMLElement>;
    const [sign, label] = marker.children as Iterable<HTMLElement>;
    const { position, forward } = shownPose(world);
    ring.style.transform = transformTo(project(world, vec.along(position, forward, Math.max(find.range, LEAST_AIM))));

    const { isOutside, ...seen } = placeOfFind(world, find.position);
    // In sight it is steered by, so it must stay on the find.
    const place = isOutside ? clearOf(panelBoxes(), seen) : seen;
    marker.style.transform = transformTo(place);
    sign.style.rotate = `${isOutside ? Math.atan2(seen.x, seen.y) - Math.PI / 4 : Math.PI / 4}rad`;
    // Near a side, the label slides inward to stay in the picture.
    label.style.translate = `${Math.round(-50 - 50 * place.x ** 3)}%`;

    const isLocated = find.echo === ECHO.located || find.range < NEAR;
    const look = isOutside ? 'arrow' : isLocated ? 'located' : 'faint';
    if (sign.dataset.look !== look) sign.dataset.look = look;
    const text = isLocated ? metres(find.range) : 'Faint echo';
    if (label.textContent !== text) label.textContent = text;
  });

  return (
    <div ref={whole} hidden aria-hidden="true">
      <div class="hadal-quest-aim" />
      <div class="hadal-quest-marker">
        <div class="hadal-quest-sign" />
        <div class="hadal-quest-range" />
      </div>
    </div>
  );
}

/** Marks the next find in the picture, and where the nose points at that range. The guide says the same in words. */
export const bearingPanel = definePanel({ name: 'bearing', dock: 'over', View: Bearing });

/** Every find that a ping has fixed, and the direction of the next if it is only faintly heard. */
export const findSymbols: MapSymbolSource = (world) => {
  const symbols = findsLeft(world)
    .filter(({ echo }) => echo === ECHO.located)
    .map(({ kind, position, isTooDeep }) => ({
      position,
      colour: isTooDeep ? '#FF8A7A' : GOLD,
      icon: DIAMOND,
      label: `${WHERE[kind]}, ${metres(-position[1])} down`,
      throughFog: true,
    }));
  const next = nextFind(world);
  if (next?.echo !== ECHO.faint || next.range < FAINT_DISTANCE) return symbols;
  const from = shownPose(world).position;
  const [x, , z] = vec.along(from, vec.normalize(vec.subtract(next.position, from)), FAINT_DISTANCE);
  return [
    ...symbols,
    { position: [x, from[1], z], colour: GOLD, icon: CHEVRONS, label: 'Faint echo', throughFog: true },
  ];
};
