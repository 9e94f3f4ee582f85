import { ECHO, Find, FindLocated } from '../../components/expedition.js';
import { Pinged } from '../../components/sonar.js';
import { defineSystem, emit, events, store } from '../../src/ecs/index.js';
import { distance } from '../../src/math/vector.js';
import { findsLeft } from '../actions/finds.js';

/** A ping fixes the finds in its range, through any rock. The rest give a direction, so that nobody is ever lost. */
export const echoFinds = defineSystem({
  name: 'echoFinds',
  run(world) {
    for (const { origin, range } of events(world, Pinged)) {
      for (const { entity, name, position, echo } of findsLeft(world)) {
        if (echo === ECHO.located) continue;
        const isInRange = distance(origin, position) <= range;
        store(world, Find).echo[entity] = isInRange ? ECHO.located : ECHO.faint;
        if (isInRange) emit(world, FindLocated, { name, position });
      }
    }
  },
});
