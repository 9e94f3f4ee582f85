import {
  element,
  eyeOf,
  setAttribute,
  setShown,
  setText,
  shownPose,
  Stage,
  Vector3,
  type MapSymbolSource,
  type Panel,
} from '../../public-view.js';
import { resource, vec, type ReadonlyVec3, type World } from '../../public.js';
import { ECHO } from '../components.js';
import { FINDS } from '../find-plans.js';
import { findsLeft, nextFind } from '../finds.js';
import { turnsToward } from './aim.js';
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

function moveTo(node: HTMLElement, { x, y }: { x: number; y: number }): void {
  node.style.transform = `translate(${(50 * x).toFixed(2)}cqw, ${(-50 * y).toFixed(2)}cqh)`;
}

/** Marks the next find in the picture, and where the nose points at that range. The guide says the same in words. */
export const bearingPanel: Panel = {
  name: 'bearing',
  create({ world }) {
    const [sign, label] = [element('div', 'quest-sign'), element('div', 'quest-range')];
    const marker = Object.assign(element('div', 'quest-marker', sign, label), { ariaHidden: 'true' });
    const ring = element('div', 'quest-aim');
    const node = element('div', 'quest');
    function show(): void {
      // Over the guide, which would hide it in a low window, and under the map and the menus.
      if (!marker.isConnected) node.closest('.hadal-game')?.querySelector('.hadal-top')?.after(ring, marker);
      const find = nextFind(world);
      setShown(marker, find !== undefined);
      setShown(ring, find !== undefined);
      if (!find) return;
      const { position, forward } = shownPose(world);
      moveTo(ring, project(world, vec.along(position, forward, Math.max(find.range, LEAST_AIM))));
      const { x, y, isOutside } = placeOfFind(world, find.position);
      const isLocated = find.echo === ECHO.located || find.range < NEAR;
      moveTo(marker, { x, y });
      sign.style.rotate = `${isOutside ? Math.atan2(x, y) - Math.PI / 4 : Math.PI / 4}rad`;
      setAttribute(sign, 'data-look', isOutside ? 'arrow' : isLocated ? 'located' : 'faint');
      setText(label, isLocated ? metres(find.range) : 'Faint echo');
    }
    return { node, show };
  },
};

/** Every find that a ping has fixed, and the direction of the next if it is only faintly heard. */
export const findSymbols: MapSymbolSource = (world) => {
  const symbols = findsLeft(world)
    .filter(({ echo }) => echo === ECHO.located)
    .map(({ name, position, isTooDeep }) => ({
      position,
      colour: isTooDeep ? '#FF8A7A' : GOLD,
      icon: DIAMOND,
      label: `${WHERE[FINDS[name].kind]}, ${metres(-position[1])} down`,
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
