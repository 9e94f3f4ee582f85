// The gauges that an Expedition adds. Each appears once it matters.
import type { ComponentChildren } from 'preact';
import { definePanel, useGame, usePolled } from '../../public-view.js';
import { playerOf, positionOf, store, type World } from '../../public.js';
import { batteryToReturn } from '../base/battery.js';
import { equipmentOf } from '../base/upgrades.js';
import { hasFound, hullStateOf, Kit } from '../components.js';
import { cargoOf, weightOf } from '../mining/cargo.js';
import { ORES } from '../mining/components.js';
import { isPlaying, lessonOf } from './playing.js';
import { colourOf, describeLoad, metres, tonnes } from './wording.js';

/** A bar is too short to show less, so it is not drawn again for less. */
const percent = (share: number) => Math.round(100 * Math.max(0, Math.min(1, share)));

/** Metres above its rating at which the hull's gauge warns. */
const HULL_MARGIN = 8;

function read(world: World) {
  if (!isPlaying(world) || lessonOf(world)) return undefined;
  const [player, kit, equipment] = [playerOf(world), store(world, Kit), equipmentOf(world)];
  const [{ rating, strain }, load] = [hullStateOf(world), cargoOf(world)];
  const [home, weight] = [batteryToReturn(world, player), weightOf(load)];
  const depth = -positionOf(world)[1];
  return {
    battery: home > 0 &&
      hasFound(world, 'bell') && {
        left: percent(kit.battery[player]),
        home: percent(home),
        isLow: kit.isLow[player] > 0,
      },
    hold: (weight >= 0.5 || hasFound(world, 'bell')) && {
      reading: `${Math.round(weight)}/${tonnes(equipment.hold)}`,
      ores: ORES.filter((ore) => load[ore] >= 0.5).map((ore) => ({ ore, share: percent(load[ore] / equipment.hold) })),
      contents: weight >= 0.5 ? describeLoad(load) : 'Empty',
      isFull: equipment.hold - weight < 0.5,
    },
    hull: { rating, depth: percent(depth / rating), strain: percent(strain), isNear: rating - depth < HULL_MARGIN },
    air: equipment.air > 0 && { left: percent(kit.air[player] / equipment.air) },
    charges: equipment.charges > 0 && { left: kit.charges[player], most: equipment.charges },
    scan: percent(kit.scanned[player]),
  };
}

interface GaugeProps {
  label: string;
  reading: string;
  /** What the bar says, for a screen reader. */
  detail?: string;
  isAlarming?: boolean;
  children: ComponentChildren;
}

const Gauge = ({ label, reading, detail, isAlarming, children }: GaugeProps) => (
  <div
    class="hadal-quest-gauge"
    data-alarm={isAlarming || undefined}
    role="img"
    aria-label={`${label}: ${reading}${detail ? `. ${detail}` : ''}`}
  >
    <span>{label}</span>
    <span>{reading}</span>
    <div class="hadal-quest-bar">{children}</div>
  </div>
);

const Fill = ({ share, colour }: { share: number; colour?: string }) => (
  <i style={{ width: `${share}%`, background: colour }} />
);

function Instruments() {
  const { world } = useGame();
  const readings = usePolled(() => read(world));
  if (!readings) return null;
  const { battery, hold, hull, air, charges, scan } = readings;
  return (
    <>
      {scan > 0 && (
        <Gauge label="Scanning" reading={`${scan}%`}>
          <Fill share={scan} colour="var(--hadal-gold)" />
        </Gauge>
      )}
      {battery && (
        <Gauge
          label="Battery"
          reading={`${battery.left}%`}
          detail={`The way home takes ${battery.home}%`}
          isAlarming={battery.isLow}
        >
          <Fill share={battery.left} />
          <b style={{ left: `${battery.home}%` }} />
        </Gauge>
      )}
      {hold && (
        <Gauge
          label={hold.isFull ? 'Full' : 'Hold'}
          reading={hold.reading}
          detail={hold.contents}
          isAlarming={hold.isFull}
        >
          {hold.ores.map(({ ore, share }) => (
            <Fill share={share} colour={colourOf(world, ore)} />
          ))}
        </Gauge>
      )}
      {hull.strain > 0 ? (
        <Gauge label="Strain" reading={`${hull.strain}%`} isAlarming>
          <Fill share={hull.strain} />
        </Gauge>
      ) : (
        <Gauge label="Hull to" reading={metres(hull.rating)} isAlarming={hull.isNear}>
          <Fill share={hull.depth} />
        </Gauge>
      )}
      {air && (
        <Gauge label="Air" reading={`${air.left}%`}>
          <Fill share={air.left} />
        </Gauge>
      )}
      {charges && (
        <Gauge label="Charges" reading={String(charges.left)}>
          {Array.from({ length: charges.left }, () => (
            <Fill share={100 / charges.most} />
          ))}
        </Gauge>
      )}
    </>
  );
}

export const instrumentsPanel = definePanel({
  name: 'hadal:instruments',
  dock: 'left',
  class: 'hadal-quest-instruments',
  View: Instruments,
});
