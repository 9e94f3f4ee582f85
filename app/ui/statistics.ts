import { Workers } from '../../components/workers.js';
import { resource } from '../../src/ecs/index.js';
import type { Panel, PanelContext } from '../../systems/input/view-plugin.js';
import { element } from '../../systems/render/element.js';
import { shownPose } from '../../systems/render/pose.js';
import { Stage } from '../../systems/render/stage.js';

/** Seconds between updates: slow enough to read. */
const INTERVAL = 0.5;

function readStatistics({ world, stats }: PanelContext) {
  const { chunks = 0, pendingChunks = 0, entities, triangles = 0, bytes = 0, edits = 0 } = stats();
  const { scene } = resource(world, Stage);
  return {
    tick: world.tick,
    position: shownPose(world).position.map(Math.round).join(' '),
    chunks,
    'chunks waiting': pendingChunks,
    'meshed on': resource(world, Workers).name,
    entities,
    triangles,
    'triangles drawn': scene.getActiveIndices() / 3,
    'meshes drawn': scene.getActiveMeshes().length,
    'terrain MB': Math.round(bytes / 1e6),
    edits,
  };
}

export const statisticsPanel: Panel = {
  name: 'statistics',
  hidden: true,
  toggle: { codes: ['KeyI', 'F3'], label: 'Statistics' },
  create(context) {
    const node = element('div', 'statistics');
    let [frames, seconds, busy] = [0, 0, 0];

    function show(): void {
      frames++;
      seconds += context.world.frame.seconds;
      busy += context.busyMilliseconds();
      if (seconds < INTERVAL && node.textContent) return;
      const rows = {
        'frames/s': seconds > 0 ? Math.round(frames / seconds) : '-',
        'CPU ms/frame': (busy / frames).toFixed(1),
        ...readStatistics(context),
      };
      node.textContent = Object.entries(rows)
        .map(([name, value]) => name.padEnd(16) + value.toLocaleString('en').padStart(14))
        .join('\n');
      frames = seconds = busy = 0;
    }

    return { node, show };
  },
};
