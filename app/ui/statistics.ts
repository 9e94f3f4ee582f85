import { useRef, useState } from 'preact/hooks';
import { Workers } from '../../components/workers.js';
import { resource } from '../../src/ecs/index.js';
import type { PanelContext } from '../../systems/input/view-plugin.js';
import { shownPose } from '../../systems/render/pose.js';
import { Stage } from '../../systems/render/stage.js';
import { useFrame } from '../../systems/ui/frames.js';
import { definePanel, useGame } from '../../systems/ui/game.js';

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

function Statistics() {
  const game = useGame();
  const [text, setText] = useState('');
  const sums = useRef({ frames: 0, seconds: 0, busy: 0 });
  useFrame(() => {
    sums.current.frames++;
    sums.current.seconds += game.world.frame.seconds;
    sums.current.busy += game.busyMilliseconds();
    const { frames, seconds, busy } = sums.current;
    if (seconds < INTERVAL && text) return;
    const rows = {
      'frames/s': seconds > 0 ? Math.round(frames / seconds) : '-',
      'CPU ms/frame': (busy / frames).toFixed(1),
      ...readStatistics(game),
    };
    const lines = Object.entries(rows).map(
      ([name, value]) => name.padEnd(16) + value.toLocaleString('en').padStart(14),
    );
    setText(lines.join('\n'));
    sums.current = { frames: 0, seconds: 0, busy: 0 };
  });
  return text;
}

export const statisticsPanel = definePanel({
  name: 'statistics',
  hidden: true,
  toggle: { codes: ['KeyI', 'F3'], label: 'Statistics' },
  class: 'hadal-statistics',
  View: Statistics,
});
