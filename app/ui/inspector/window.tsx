import { useLayoutEffect, useMemo, useReducer, useRef, useState } from 'preact/hooks';
import { Clock } from '../../../components/clock.js';
import { resource, type World } from '../../../src/ecs/index.js';
import { registryOf, type Registry } from '../../../src/ecs/registry.js';
import { Button, Tabs } from '../../../systems/ui/controls.js';
import { usePolled } from '../../../systems/ui/frames.js';
import { useGame } from '../../../systems/ui/game.js';
import type { Layer } from '../../../systems/ui/layers.js';
import { useLayer } from '../../../systems/ui/shell.js';
import { EntitySheet } from './entities.js';
import { Overlays, type Borders } from './overlays.js';
import { ResourceSheet } from './resources.js';
import { Rows, type Selection } from './rows.js';
import { createSystemTimer } from './systems.js';
import { Transport } from './transport.js';

/** Seconds between readings: slow enough to read. */
const INTERVAL = 0.25;
const TABS = ['Entities', 'Resources', 'Systems'] as const;
type Tab = (typeof TABS)[number];

/** Wraps every system's run, around any probe already there. Gives a function that ends that. */
function probeSystems(world: World, probe: NonNullable<Registry['probe']>): () => void {
  const registry = registryOf(world);
  const earlier = registry.probe;
  registry.probe = (system, run) => probe(system, earlier ? () => earlier(system, run) : run);
  return () => void (registry.probe = earlier);
}

/** Its parts read the world whenever it is drawn, so it can be browsed after the frames have stopped. */
function Inspector() {
  const { world } = useGame();
  const close = useLayer();
  const [tab, setTab] = useState<Tab>('Entities');
  const [selections, setSelections] = useState<Partial<Record<Tab, Selection>>>({});
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  usePolled(() => [Math.floor(world.frame.elapsed / INTERVAL), resource(world, Clock).isPaused && world.tick]);

  const timer = useMemo(() => createSystemTimer(world), [world]);
  const borders = useRef<Borders | undefined>(undefined);
  useLayoutEffect(
    () =>
      probeSystems(world, (system, run) => {
        if (system.name === 'meshChunks') borders.current?.noteEdits();
        timer.time(system, run);
      }),
    [timer],
  );

  const sheet = {
    selection: selections[tab] ?? { name: '', page: 0 },
    onSelect: (selection: Selection) => setSelections({ ...selections, [tab]: selection }),
  };
  return (
    <div class="hadal-inspector">
      <div class="hadal-row">
        <Transport onChange={redraw} />
        <Button label="Close the inspector" onPress={close}>
          ✕
        </Button>
      </div>
      <Overlays borders={borders} />
      <Tabs label="Sheets" options={TABS} value={tab} onChange={setTab} />
      {tab === 'Entities' && <EntitySheet {...sheet} />}
      {tab === 'Resources' && <ResourceSheet {...sheet} />}
      {tab === 'Systems' && <Rows rows={timer.read()} />}
    </div>
  );
}

export const inspectorLayer: Layer = { name: 'Inspector', look: 'side', View: Inspector };
