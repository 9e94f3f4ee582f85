// The pages that record an expedition. The world runs on under them, so each follows what it shows.
import { ConfirmButton, useGame, useLayer, usePolled } from '../../../public-view.js';
import { positionOf, resource, send, TICKS_PER_SECOND, vec, type World } from '../../../public.js';
import { UPGRADE_NAMES, UPGRADES } from '../../base/upgrades.js';
import { ChooseMode } from '../../commands.js';
import { Expedition, hullStateOf, isExpedition } from '../../components.js';
import { SPECIES } from '../../creatures/components.js';
import { ECHO } from '../../finds/components.js';
import { findsLeft, prizesLeft, trovesLeft, type FindState } from '../../finds/finds.js';
import { FIND_NAMES, FINDS, LAST_FIND, type FindName } from '../../finds/plans.js';
import { TROVE_NAMES, TROVES } from '../../finds/trove-plans.js';
import { isNoted } from '../../notes.js';
import { SIGHTS } from '../../sights.js';
import { describeBearing, describeLoad, ENDING, LEAVING, listOf, metres, SIGHT_KINDS, WHERE } from '../wording.js';

const entryOf = (world: World, name: FindName) =>
  resource(world, Expedition).logbook.find((entry) => entry.name === name);

interface EntryProps {
  title: string;
  text: string;
  colour: string;
  detail?: string;
  reward?: string;
}

const Entry = ({ title, text, colour, detail, reward }: EntryProps) => (
  <li style={{ borderColor: colour }}>
    <strong>{title}</strong> <span class="hadal-detail">{detail}</span>
    <p>{text}</p>
    {reward && <p class="hadal-quest-reward">{reward}</p>}
  </li>
);

const Blank = ({ text }: { text: string }) => <li class="hadal-detail">{text}</li>;

const whereabouts = (find?: FindState) =>
  `${find?.echo === ECHO.located ? WHERE[find.kind] : 'Not yet located'}${find?.isTooDeep ? ' · too deep for this hull' : ''}`;

function FindEntry({ name }: { name: FindName }) {
  const { world } = useGame();
  const { title, text, zone, colour } = FINDS[name];
  const taken = entryOf(world, name);
  if (!taken) return <Blank text={`${zone} · ${whereabouts(findsLeft(world).find((each) => each.name === name))}`} />;
  const plans = UPGRADE_NAMES.filter((each) => UPGRADES[each].plan === name).map((each) =>
    UPGRADES[each].title.toLowerCase(),
  );
  const reward = plans.length > 0 ? `Plans: ${listOf(plans)}` : undefined;
  return <Entry {...{ title, text, colour, reward }} detail={`${zone}, ${metres(taken.depth)}`} />;
}

export function Finds() {
  const { world } = useGame();
  usePolled(() => prizesLeft(world).map(({ echo, isTooDeep }) => [echo, isTooDeep]));
  return (
    <>
      <ol>
        {FIND_NAMES.map((name) => (
          <FindEntry name={name} />
        ))}
      </ol>
      <Troves />
    </>
  );
}

/** An Expedition from 0.1.0 has none, since their housings would move its rock. */
function Troves() {
  const { world } = useGame();
  const [{ troves }, lying] = [resource(world, Expedition), trovesLeft(world)];
  if (troves.length + lying.length === 0) return null;
  return (
    <>
      <h3>{`Troves, ${troves.length} of ${TROVE_NAMES.length}`}</h3>
      <ul>
        {TROVE_NAMES.map((name) => {
          const [{ title, text, zone, colour, pays }, left] = [TROVES[name], lying.find((each) => each.name === name)];
          if (left) return <Blank text={`${zone} · ${describeLoad(pays)} · ${whereabouts(left)}`} />;
          return troves.includes(name) && <Entry {...{ title, text, colour }} detail={zone} />;
        })}
      </ul>
    </>
  );
}

export function Notes() {
  const { world } = useGame();
  usePolled(() => resource(world, Expedition).notes.size);
  const tally = (all: object) =>
    `${Object.keys(all).filter((name) => isNoted(world, name)).length} of ${Object.keys(all).length}`;
  return (
    <>
      <h3>{`Life, ${tally(SPECIES)}`}</h3>
      <ul>
        {Object.entries(SPECIES).map(([name, { title, text, hint }]) =>
          isNoted(world, name) ? (
            <Entry {...{ title, text }} colour="#8FDCFF" />
          ) : (
            <Blank text={`Not yet scanned. ${hint}`} />
          ),
        )}
      </ul>
      <h3>{`Places, ${tally(SIGHTS)}`}</h3>
      <ul>
        {Object.entries(SIGHTS).map(([name, { title, text, kind, north }]) =>
          isNoted(world, name) ? (
            <Entry {...{ title, text }} colour="#E3C9FF" reward={SIGHT_KINDS[kind].reward} />
          ) : (
            <Blank text={`A ${kind}, about ${metres(north)} north of the reef`} />
          ),
        )}
      </ul>
    </>
  );
}

function Ending() {
  const { world } = useGame();
  const [{ begunAt, notes, troves }, last] = [resource(world, Expedition), entryOf(world, LAST_FIND)!];
  const minutes = Math.ceil((last.tick - begunAt!) / TICKS_PER_SECOND / 60);
  const noted = `${notes.size} of ${Object.keys({ ...SPECIES, ...SIGHTS }).length} creatures and places`;
  return (
    <div class="hadal-quest-news">
      <strong>{FINDS[LAST_FIND].title}</strong>
      <p>{FINDS[LAST_FIND].text}</p>
      <p>{ENDING}</p>
      <p class="hadal-quest-reward">{`${metres(last.depth)} down in ${minutes} min · ${troves.length} of ${TROVE_NAMES.length} troves · ${noted} · failed dives: ${hullStateOf(world).failures}`}</p>
    </div>
  );
}

function describeContract(world: World): string {
  const relic = findsLeft(world).find(({ name }) => name === 'relic');
  if (!relic || relic.echo === ECHO.none) return 'Ping to hear where it lies.';
  const bearing = describeBearing(vec.subtract(relic.position, positionOf(world)));
  return relic.echo === ECHO.located
    ? `${WHERE[relic.kind]}, ${metres(relic.range)} ${bearing}.`
    : `A faint echo ${bearing}.`;
}

export function Contracts() {
  const { world } = useGame();
  const close = useLayer();
  const [fulfilled, where] = usePolled(() => [resource(world, Expedition).contracts, describeContract(world)] as const);
  const { title, text, colour, pays } = FINDS.relic;
  const contract = isExpedition(world) && (
    <ul>
      <Entry
        {...{ colour, title: `Contract ${fulfilled + 1}: ${title.toLowerCase()}`, text: `${text} ${where}` }}
        detail={`${fulfilled} fulfilled`}
        reward={`Pays ${describeLoad(pays!)}`}
      />
    </ul>
  );
  return (
    <>
      {fulfilled > 0 && contract}
      <Ending />
      {fulfilled === 0 && contract}
      {isExpedition(world) && (
        <div class="hadal-row">
          <ConfirmButton {...LEAVING} onPress={() => (send(world, ChooseMode, { mode: 'sandbox' }), close())}>
            Go on in Sandbox, with every tool
          </ConfirmButton>
        </div>
      )}
    </>
  );
}
