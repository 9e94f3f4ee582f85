import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { resource, type World } from '../../../src/ecs/index.js';
import { dot, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Panel } from '../../../systems/input/view-plugin.js';
import { eyeOf } from '../../../systems/render/camera.js';
import { Stage } from '../../../systems/render/stage.js';
import { crewOf, describeRange } from './crew.js';
import { styles } from './styles.js';

/** Metres: over a submarine's middle; beyond which a tag says how far; and within which those who are away have one. */
const HEIGHT = 1.9;
const FAR = 40;
const AWAY_RANGE = 60;

/** Gives a point's place in the picture, from its middle in halves of its height; or nothing, if it is behind the eye. */
function createProjection(world: World): (point: ReadonlyVec3) => [right: number, up: number] | undefined {
  const { camera } = resource(world, Stage);
  const eye = eyeOf(world);
  const [right, up, back] = [Vector3.Right(), Vector3.Up(), new Vector3(0, 0, 1)].map((axis) =>
    camera.getDirection(axis).asArray(),
  );
  return (point) => {
    const offset = subtract(point, eye);
    const spread = -dot(offset, back) * Math.tan(camera.fov / 2);
    return spread > 0.5 ? [dot(offset, right) / spread, dot(offset, up) / spread] : undefined;
  };
}

function createTag() {
  const [name, detail] = [document.createElement('bdi'), document.createElement('span')];
  const node = Object.assign(document.createElement('div'), { className: 'hadal-name-tag' });
  node.append(name, detail);
  return { node, name, detail };
}

function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Names over the other guests' submarines. They show through rock and fog, so that friends can find each other. */
export const nameTagsPanel: Panel = {
  name: 'hadal:nameTags',
  dock: 'over',
  create({ world }) {
    // The list of players says the same to a screen reader.
    const node = Object.assign(document.createElement('div'), { ariaHidden: 'true' });
    node.style.containerType = 'size';
    node.append(Object.assign(document.createElement('style'), { textContent: styles }));
    const tags = new Map<number, ReturnType<typeof createTag>>();

    function show(): void {
      const project = createProjection(world);
      const unused = new Set(tags.keys());
      for (const { id, name, position, range, isAway, isLocal } of crewOf(world)) {
        const place = project([position[0], position[1] + HEIGHT, position[2]]);
        if (!place || isLocal || (isAway && range > AWAY_RANGE) || Math.hypot(...place) > 4) continue;
        if (!unused.delete(id)) node.append(tags.set(id, createTag()).get(id)!.node);
        const tag = tags.get(id)!;
        setText(tag.name, name);
        setText(tag.detail, isAway ? ' away' : range > FAR ? ` ${describeRange(range)}` : '');
        tag.node.toggleAttribute('data-away', isAway);
        const [x, y] = place.map((part) => (50 * part).toFixed(2));
        tag.node.style.transform = `translate(calc(50cqw + ${x}cqh - 50%), calc(50cqh - ${y}cqh - 100%))`;
      }
      for (const id of unused) {
        tags.get(id)!.node.remove();
        tags.delete(id);
      }
    }
    return { node, show };
  },
};
