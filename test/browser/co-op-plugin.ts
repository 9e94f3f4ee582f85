import { attach, defineCommand, playerOf, send, Transform, z } from 'hadal';
import type { ViewPlugin } from 'hadal/game';

const TurnRound = defineCommand({
  name: 'turnRound',
  schema: z.null(),
  apply: (world) => attach(world, playerOf(world), Transform, { yaw: Math.PI - 1e-6 }),
});

export default {
  name: 'turning',
  commands: [TurnRound],
  view: { keys: [{ codes: ['KeyT'], label: 'Turn round', press: (world) => send(world, TurnRound, null) }] },
} satisfies ViewPlugin;
