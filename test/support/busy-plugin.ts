import {
  defineCommand,
  defineComponent,
  defineEvent,
  defineResource,
  defineSystem,
  despawn,
  emit,
  events,
  query,
  random,
  resource,
  spawn,
  store,
  valueOf,
} from '../../app/index.js';
import * as z from 'zod/mini';

// A plugin that leans on everything a save must keep: entity order, recycled ids, random numbers, events, plain data.

const Mote = defineComponent({ name: 'mote', fields: { charge: 'f32', label: 'string', trail: valueOf() } });
export const Tally = defineResource({ name: 'tally', create: () => ({ burst: 0, byTick: new Map(), rate: 0.3 }) });
const Burst = defineEvent({ name: 'burst' });

const stirMotes = defineSystem({
  name: 'stirMotes',
  run(world) {
    const motes = store(world, Mote);
    const tally = resource(world, Tally);
    for (const charge of events(world, Burst)) tally.byTick.set(world.tick % 5, [++tally.burst, charge]);
    if (random(world) < tally.rate)
      spawn(world, [Mote, { label: `born ${world.tick}`, trail: Int16Array.of(world.tick) }]);
    for (const mote of query(world, [motes])) {
      if ((motes.charge[mote] += random(world) ** 3) < 4) continue;
      emit(world, Burst, motes.charge[mote]);
      despawn(world, mote);
    }
  },
});

export const SetRate = defineCommand({
  name: 'setRate',
  schema: z.object({ rate: z.number() }),
  apply: (world, { rate }) => void (resource(world, Tally).rate = rate),
});

export const motes = {
  name: 'motes',
  components: [Mote],
  resources: [Tally],
  systems: [stirMotes],
  commands: [SetRate],
  setup: (world) => void spawn(world, Mote),
};
