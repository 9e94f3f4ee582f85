// An Expedition's toolbar: gear in place of the Sandbox's tools.
import { putToolsAway, type Tool } from '../../public-view.js';
import { BRUSH_TOOLS, defineSystem, playerOf, send, store, type World } from '../../public.js';
import { equipmentOf } from '../base/upgrades.js';
import { isExpedition, Kit } from '../components.js';
import { isTowing } from '../gear/tow-line.js';
import { GEAR, USE_TICKS, UseGear, type Gear } from '../gear/use-gear.js';
import { isPlaying, lessonOf } from './playing.js';

const SANDBOX_TOOLS = [...BRUSH_TOOLS, 'pour', 'hadal:pump', 'hadal:copy', 'hadal:stamp', 'hadal:drop'];

/** Soon enough that a guest's command, late by a quarter of a second, leaves no gap. */
const HELD = { repeatTicks: USE_TICKS / 2 };

const kitHas = (field: 'isDark' | 'blowing' | 'pumping') => (world: World) =>
  store(world, Kit)[field][playerOf(world)] > 0;

const LOOKS: Record<Gear, Pick<Tool, 'label' | 'icon' | 'repeatTicks' | 'isOn'>> = {
  lamps: {
    label: 'Lamps',
    icon: 'M11 6a7 6 0 0 0 0 12zM15 8l6-2M15 12h6M15 16l6 2',
    isOn: (world) => !kitHas('isDark')(world),
  },
  air: {
    label: 'Air',
    icon: 'M4 16a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M14 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M7 6a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0',
    isOn: kitHas('blowing'),
    ...HELD,
  },
  line: {
    label: 'Line',
    icon: 'M13 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M15 7v9a4.5 4.5 0 0 1-9 0v-3l3 2',
    isOn: (world) => isTowing(world, playerOf(world)),
  },
  pump: {
    label: 'Pump',
    icon: 'M12 15V3M7 8l5-5 5 5M3 19q3-3 6 0t6 0t6 0',
    isOn: kitHas('pumping'),
    ...HELD,
  },
  charges: { label: 'Charge', icon: 'M4 15a6 6 0 1 0 12 0a6 6 0 1 0-12 0M14 11l3-3M19 6l2-2M17 4V3M21 8h1' },
};

export const toolNameOf = (gear: Gear): string => `hadal:gear:${gear}`;
export const labelOf = (gear: Gear): string => LOOKS[gear].label;

/** They have the brushes' digits, which stay the same whatever is built first. */
export const gearTools: readonly Tool[] = GEAR.map((gear, place) => {
  const { isOn, ...look } = LOOKS[gear];
  return {
    ...look,
    ...(isOn && { isOn: (world: World) => isPlaying(world) && isOn(world) }),
    name: toolNameOf(gear),
    standsInFor: BRUSH_TOOLS[place],
    use: (world) => send(world, UseGear, { gear }),
  };
});

export const stowTools = defineSystem({
  name: 'stowSandboxTools',
  phase: 'input',
  before: ['readInput'],
  run(world) {
    putToolsAway(world, SANDBOX_TOOLS, isExpedition(world));
    const equipment = isExpedition(world) && !lessonOf(world) && equipmentOf(world);
    for (const gear of GEAR) putToolsAway(world, [toolNameOf(gear)], !equipment || equipment[gear] === 0);
  },
});
