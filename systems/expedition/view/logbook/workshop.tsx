import { useState } from 'preact/hooks';
import { Button, useGame, useLayer, usePolled } from '../../../public-view.js';
import { findPlayer, playerOf, query, resource, send, stableId, store, type World } from '../../../public.js';
import { Outpost, Workshop } from '../../base/components.js';
import { Ferry } from '../../base/outposts.js';
import { UPGRADE_NAMES, UPGRADES, type UpgradeName } from '../../base/upgrades.js';
import { Build, shortfallFor, statusOf } from '../../base/workshop.js';
import { isExpedition, Kit } from '../../components.js';
import { FINDS } from '../../finds/plans.js';
import { nextGoal } from '../../goals.js';
import { cargoOf, weightOf } from '../../mining/cargo.js';
import { ORES, type Ore } from '../../mining/components.js';
import { capitalised, colourOf, describeGains, nameOfOutpost, tonnes } from '../wording.js';

export const isDocked = (world: World): boolean =>
  isExpedition(world) && store(world, Kit).dockedAt[playerOf(world)] > 0;

/** How many upgrades the local player could build this moment. */
export const readyToBuild = (world: World): number =>
  isDocked(world) ? UPGRADE_NAMES.filter((name) => statusOf(world, name) === 'ready').length : 0;

const Nugget = ({ ore }: { ore: Ore }) => (
  <i class="hadal-quest-nugget" style={{ background: colourOf(useGame().world, ore) }} />
);

function Stores() {
  const { world } = useGame();
  const [{ stores }, aboard] = [resource(world, Workshop), cargoOf(world)];
  return (
    <dl class="hadal-quest-stores">
      {ORES.map((ore) => (
        <div>
          <dt>
            <Nugget ore={ore} /> {capitalised(ore)}
          </dt>
          <dd>
            <strong>{tonnes(stores[ore])}</strong>
            {aboard[ore] >= 0.5 && <p class="hadal-detail">{`+${Math.round(aboard[ore])} aboard`}</p>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Ferries() {
  const { world } = useGame();
  const close = useLayer();
  const here = store(world, Kit).dockedAt[playerOf(world)];
  const outposts = query(world, [store(world, Outpost)]);
  if (!isDocked(world)) {
    const where = outposts.length > 0 ? 'Dock at an outpost' : 'Make an outpost, by filling a hollow roof with air,';
    return <p class="hadal-detail">{`${where} to unload and build.`}</p>;
  }
  const others = outposts.filter((outpost) => stableId(world, outpost) !== here);
  return others.length === 0 ? null : (
    <div class="hadal-row" role="group" aria-label="Ferry">
      <span class="hadal-detail">Ferry to</span>
      {others.map((outpost) => (
        <Button onPress={() => (send(world, Ferry, { to: stableId(world, outpost) }), close())}>
          {nameOfOutpost(world, outpost)}
        </Button>
      ))}
    </div>
  );
}

/** One that `wasBuilt` before the page opened needs no button. Any other keeps its own, and so the focus. */
function Plan({ name, isNext, wasBuilt }: { name: UpgradeName; isNext: boolean; wasBuilt: boolean }) {
  const { world } = useGame();
  const [{ title, text, cost, plan, gives }, status] = [UPGRADES[name], statusOf(world, name)];
  const short = weightOf(shortfallFor(world, name, cargoOf(world)));
  const canBuild = status === 'ready' && isDocked(world);
  return (
    <li class="hadal-quest-plan" data-status={status}>
      <div class="hadal-grow">
        <strong>{title}</strong> {isNext && status !== 'built' && <span class="hadal-quest-tag">Next</span>}{' '}
        <span class="hadal-quest-reward">{describeGains(gives)}</span>
        <p class="hadal-detail">
          {status === 'unknown' ? `Plans: ${FINDS[plan].title} (${FINDS[plan].zone.toLowerCase()})` : text}
        </p>
      </div>
      {status !== 'built' && (
        <div class="hadal-quest-cost">
          {ORES.filter((ore) => cost[ore]).map((ore) => (
            <p>
              <Nugget ore={ore} /> {`${tonnes(cost[ore]!)} ${ore}`}
            </p>
          ))}
          {status === 'short' && (
            <p class="hadal-detail">{short > 0 ? `${tonnes(Math.ceil(short))} short` : 'Enough aboard'}</p>
          )}
        </div>
      )}
      {wasBuilt ? (
        <span class="hadal-detail">Built</span>
      ) : (
        status !== 'unknown' && (
          <Button
            look={canBuild ? 'primary' : 'plain'}
            label={`${status === 'built' ? 'Built' : 'Build'}: ${title}`}
            isDisabled={!canBuild}
            isFirst={canBuild}
            onPress={() => send(world, Build, { upgrade: name })}
          >
            {status === 'built' ? 'Built' : 'Build'}
          </Button>
        )
      )}
    </li>
  );
}

const ORDER = ['ready', 'short', 'unknown', 'built'];

/** As they stand when the page opens, so that no row moves from under the pointer. */
function arrange(world: World) {
  const goal = nextGoal(world);
  const next = goal && 'upgrade' in goal ? goal.upgrade : undefined;
  const rank = (name: UpgradeName) => ORDER.indexOf(statusOf(world, name)) - (name === next ? 0.5 : 0);
  return UPGRADE_NAMES.toSorted((a, b) => rank(a) - rank(b)).map((name) => ({
    name,
    isNext: name === next,
    wasBuilt: statusOf(world, name) === 'built',
  }));
}

export function WorkshopPage() {
  const { world } = useGame();
  const [plans] = useState(() => arrange(world));
  // The world runs on, and other players use the same stores.
  usePolled(
    () =>
      findPlayer(world) !== undefined && [
        [resource(world, Workshop).stores, cargoOf(world)].map((load) => ORES.map((ore) => Math.round(load[ore]))),
        UPGRADE_NAMES.map((name) => statusOf(world, name)),
        [isDocked(world), query(world, [store(world, Outpost)]).length],
      ],
  );
  return (
    <>
      <Stores />
      <Ferries />
      <ul>
        {plans.map((plan) => (
          <Plan {...plan} />
        ))}
      </ul>
    </>
  );
}
