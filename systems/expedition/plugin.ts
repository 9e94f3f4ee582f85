import type { Plugin } from '../public.js';
import { drainBatteries } from './base/battery.js';
import { Outpost, Workshop } from './base/components.js';
import { Ferry, tendOutposts } from './base/outposts.js';
import { Build, equip } from './base/workshop.js';
import { ChooseMode, SkipLessons } from './commands.js';
import { Expedition, HullState, Kit, Training } from './components.js';
import { crawlInAir, predictCrawl } from './crawl.js';
import { Creature } from './creatures/components.js';
import { Den } from './creatures/eel.js';
import { liveCreatures, scanCreatures } from './creatures/live.js';
import { Find, LavaChamber, Seal, Wreck } from './finds/components.js';
import { echoFinds } from './finds/echo-finds.js';
import { breakSeals, wellUpLava } from './finds/seals.js';
import { offerContracts, takeFinds } from './finds/take-finds.js';
import { tendTroves } from './finds/troves.js';
import { raiseWrecks } from './finds/wrecks.js';
import { Charge, runCharges } from './gear/charges.js';
import { UseGear, workGear } from './gear/use-gear.js';
import { limitGuests } from './limit-guests.js';
import { materials } from './materials.js';
import { migrate } from './migrate.js';
import { fillHolds } from './mining/cargo.js';
import { Cargo, Crate, Lode, Prospects } from './mining/components.js';
import { tendLodes } from './mining/lodes.js';
import { surveyLodes } from './mining/survey.js';
import { Sight, visitSights } from './sights.js';
import { stockOcean } from './stock.js';
import { strainHull } from './strain-hull.js';
import { teachControls } from './teach-controls.js';

/** The game of finds, ore, outposts and creatures. It does nothing until `ChooseMode` begins an expedition. */
export const expedition: Plugin = {
  name: 'expedition',
  version: 2,
  migrate,
  needs: ['edits', 'liquid', 'physics', 'submarine', 'sonar'],
  materials,
  components: [
    HullState,
    Kit,
    Training,
    Cargo,
    Find,
    Seal,
    LavaChamber,
    Wreck,
    Lode,
    Crate,
    Outpost,
    Charge,
    Creature,
    Den,
    Sight,
  ],
  resources: [Expedition, Workshop, Prospects],
  commands: [ChooseMode, SkipLessons, Build, Ferry, UseGear],
  systems: [
    ...[echoFinds, takeFinds, strainHull, teachControls],
    ...[stockOcean, offerContracts, breakSeals, wellUpLava, raiseWrecks, tendTroves],
    ...[surveyLodes, tendLodes, fillHolds],
    ...[crawlInAir, workGear, runCharges, tendOutposts, drainBatteries],
    ...[liveCreatures, scanCreatures, visitSights],
  ],
  hooks: [limitGuests, predictCrawl],
  setupPlayer: equip,
};
