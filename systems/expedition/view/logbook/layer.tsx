import { useState } from 'preact/hooks';
import {
  Button,
  definePanel,
  deviceInUse,
  layersOf,
  Tabs,
  useFrame,
  useGame,
  useLayer,
  usePolled,
  type Layer,
} from '../../../public-view.js';
import { events, findPlayer, resource, TICKS_PER_SECOND, type World } from '../../../public.js';
import { Expedition, hasFound } from '../../components.js';
import { FindTaken } from '../../finds/components.js';
import { FIND_NAMES, LAST_FIND } from '../../finds/plans.js';
import { keysFor } from '../keys.js';
import { isPlaying } from '../playing.js';
import { Contracts, Finds, Notes } from './records.js';
import { isDocked, readyToBuild, WorkshopPage } from './workshop.js';

const PAGES = { Workshop: WorkshopPage, Finds, 'Life and places': Notes, Contracts };
type Tab = keyof typeof PAGES;

/** For so long after a new entry, the logbook opens at it. */
const FRESH_TICKS = 20 * TICKS_PER_SECOND;

function firstTab(world: World): Tab {
  const { logbook, notes } = resource(world, Expedition);
  const isFresh = (tick = -Infinity) => world.tick - tick < FRESH_TICKS;
  if (isDocked(world)) return 'Workshop';
  if (hasFound(world, LAST_FIND)) return 'Contracts';
  if (isFresh([...notes.values()].at(-1))) return 'Life and places';
  return logbook.length === 0 || isFresh(logbook.at(-1)?.tick) ? 'Finds' : 'Workshop';
}

function Pages() {
  const { world } = useGame();
  const [tab, setTab] = useState(() => firstTab(world));
  const hasEnded = usePolled(() => hasFound(world, LAST_FIND));
  useFrame(() => events(world, FindTaken).some(({ isLast }) => isLast) && setTab('Contracts'));
  const tabs = (Object.keys(PAGES) as Tab[]).filter((each) => each !== 'Contracts' || hasEnded);
  const turn = (step: number) => (setTab(tabs.at((tabs.indexOf(tab) + step) % tabs.length)!), true);
  useLayer({ pad: (press) => (press === 'Left' || press === 'Right') && turn(press === 'Left' ? -1 : 1) });
  const Page = PAGES[tab];
  return (
    <>
      <Tabs label="Pages" options={tabs} value={tab} onChange={setTab} />
      <div
        key={tab}
        class="hadal-quest-pages"
        tabIndex={0}
        role="group"
        aria-label={tab}
        data-first={tab !== 'Workshop' || readyToBuild(world) === 0 || undefined}
      >
        <Page />
      </div>
    </>
  );
}

function Logbook() {
  const { world } = useGame();
  if (usePolled(() => findPlayer(world) === undefined)) return null;
  if (resource(world, Expedition).begunAt !== undefined) return <Pages />;
  return <p>This world is a Sandbox. Make a new world as an Expedition to hunt for finds.</p>;
}

const logbookLayer: Layer = { name: 'Logbook', look: 'dialog', passes: ['Logbook', 'Map'], View: Logbook };

export const openLogbook = (world: World): void => layersOf(world).open(logbookLayer);
export const toggleLogbook = (world: World): void => layersOf(world).toggle(logbookLayer);

function Opener() {
  const { world } = useGame();
  useFrame(() => events(world, FindTaken).some(({ isLast }) => isLast) && openLogbook(world));
  const status = usePolled(
    () =>
      isPlaying(world) && {
        ready: readyToBuild(world),
        found: resource(world, Expedition).logbook.length,
        key: deviceInUse(world) === 'touch' ? undefined : keysFor(world, 'Logbook').at(0),
      },
  );
  if (!status) return null;
  const { ready, found, key } = status;
  return (
    <Button look={ready > 0 ? 'primary' : 'quiet'} onPress={() => toggleLogbook(world)}>
      {`${ready > 0 ? `${ready} to build` : `Logbook ${found}/${FIND_NAMES.length}`}${key ? ` (${key})` : ''}`}
    </Button>
  );
}

/** The button that opens the logbook, which lights up when there is something to build. The last find opens it too. */
export const logbookPanel = definePanel({ name: 'logbook', class: 'hadal-quest-status', View: Opener });
