import {
  Button,
  ConfirmButton,
  definePanel,
  deviceInUse,
  layersOf,
  useFrame,
  useGame,
  useLayer,
  usePolled,
  type Layer,
} from '../../public-view.js';
import {
  Drill,
  events,
  findPlayer,
  playerOf,
  resource,
  send,
  Sonar,
  store,
  TICKS_PER_SECOND,
  type World,
} from '../../public.js';
import { ChooseMode } from '../commands.js';
import { Expedition, hullStateOf } from '../components.js';
import { ECHO, FindTaken } from '../finds/components.js';
import { FIND_NAMES, FINDS, LAST_FIND, type FindName } from '../finds/plans.js';
import { findsLeft } from '../finds/finds.js';
import { isExpedition } from '../components.js';
import { keysFor } from './keys.js';
import { isPlaying } from './playing.js';
import { describeReward, ENDING, LEAVING, metres, WHERE } from './wording.js';

const entryOf = (world: World, name: FindName) =>
  resource(world, Expedition).logbook.find((entry) => entry.name === name);

function Entry({ name }: { name: FindName }) {
  const { world } = useGame();
  const { title, text, zone, colour } = FINDS[name];
  const taken = entryOf(world, name);
  if (!taken) {
    const find = findsLeft(world).find((each) => each.name === name);
    const hint = find?.echo === ECHO.located ? WHERE[find.kind] : 'Not yet located';
    return <li class="hadal-detail">{`${zone} · ${hint}${find?.isTooDeep ? ' · too deep for this hull' : ''}`}</li>;
  }
  return (
    <li style={{ borderColor: colour }}>
      <strong>{title}</strong> <span class="hadal-detail">{`${zone}, ${metres(taken.depth)}`}</span>
      <p>{text}</p>
      <p class="hadal-quest-reward">{''}</p>
    </li>
  );
}

function Ending() {
  const { world } = useGame();
  const close = useLayer();
  const last = entryOf(world, LAST_FIND);
  if (!last) return null;
  const minutes = Math.ceil((last.tick - resource(world, Expedition).begunAt!) / TICKS_PER_SECOND / 60);
  return (
    <div class="hadal-quest-news">
      <strong>{FINDS[LAST_FIND].title}</strong>
      <p>{FINDS[LAST_FIND].text}</p>
      <p>{ENDING}</p>
      <p class="hadal-quest-reward">
        {`${metres(last.depth)} down in ${minutes} min · hull failures: ${hullStateOf(world).failures}`}
      </p>
      {isExpedition(world) && (
        <ConfirmButton {...LEAVING} onPress={() => (send(world, ChooseMode, { mode: 'sandbox' }), close())}>
          Go on in Sandbox, with every tool
        </ConfirmButton>
      )}
    </div>
  );
}

function Pages() {
  const { world } = useGame();
  // The world runs on, and a ping that is spreading may fix a find.
  usePolled(() => [findPlayer(world), findsLeft(world).map(({ echo }) => echo)]);
  if (findPlayer(world) === undefined) return null;
  if (resource(world, Expedition).begunAt === undefined) {
    return <p>This world is a Sandbox. Make a new world as an Expedition to hunt for finds.</p>;
  }
  const equipment = describeReward({
    hull: hullStateOf(world).rating,
    drill: store(world, Drill).radius[playerOf(world)],
    sonar: store(world, Sonar).range[playerOf(world)],
  });
  return (
    <>
      <Ending />
      <p class="hadal-quest-reward">{equipment}</p>
      <ol>
        {FIND_NAMES.map((name) => (
          <Entry name={name} />
        ))}
      </ol>
    </>
  );
}

const logbookLayer: Layer = {
  name: 'Logbook',
  look: 'dialog',
  passes: ['Logbook', 'Map'],
  View: () => (
    <div class="hadal-quest-pages" tabIndex={0} role="group" aria-label="Finds" data-first>
      <Pages />
    </div>
  ),
};

export const toggleLogbook = (world: World): void => layersOf(world).toggle(logbookLayer);

function Status() {
  const { world } = useGame();
  useFrame(() => events(world, FindTaken).some(({ isLast }) => isLast) && layersOf(world).open(logbookLayer));
  const status = usePolled(
    () =>
      isPlaying(world) && {
        rating: hullStateOf(world).rating,
        found: resource(world, Expedition).logbook.length,
        key: deviceInUse(world) === 'touch' ? undefined : keysFor(world, 'Logbook').at(0),
      },
  );
  if (!status) return null;
  const { rating, found, key } = status;
  return (
    <>
      <span>Hull to {metres(rating)}</span>
      <Button onPress={() => toggleLogbook(world)}>
        {`Logbook ${found}/${FIND_NAMES.length}${key ? ` (${key})` : ''}`}
      </Button>
    </>
  );
}

/** The hull's rating, and the button that opens the logbook. The last find opens it too, at the ending. */
export const logbookPanel = definePanel({ name: 'logbook', class: 'hadal-quest-status', View: Status });
