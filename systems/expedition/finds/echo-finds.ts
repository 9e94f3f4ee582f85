import { defineSystem, emit, events, Pinged, playersOf, store, vec } from '../../public.js';
import { ECHO, Find, FindLocated } from './components.js';
import { prizesLeft } from './finds.js';

/** A ping fixes the finds in its range, through any rock. The rest give a direction, so that nobody is ever lost. */
export const echoFinds = defineSystem({
  name: 'echoFinds',
  run(world) {
    for (const { entity: pinger, origin, range } of events(world, Pinged)) {
      for (const { entity, name, position, echo } of prizesLeft(world, playersOf(world).at(0))) {
        if (echo === ECHO.located) continue;
        const isInRange = vec.distance(origin, position) <= range;
        store(world, Find).echo[entity] = isInRange ? ECHO.located : ECHO.faint;
        if (isInRange) emit(world, FindLocated, { entity: pinger, name, position });
      }
    }
  },
});
