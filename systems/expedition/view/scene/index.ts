// All that the game's first download holds of the scene. The rest is fetched when it is first wanted.
import { defineVisual, drawingOf, eyeOf, TransformNode, type Visual } from '../../../public-view.js';
import { Body, defineSystem, has, vec, type Component, type World } from '../../../public.js';
import { Outpost } from '../../base/components.js';
import { isExpedition, Kit } from '../../components.js';
import { Creature } from '../../creatures/components.js';
import { Den } from '../../creatures/eel.js';
import { Find, Wreck } from '../../finds/components.js';
import { Charge } from '../../gear/charges.js';
import { Crate } from '../../mining/components.js';
import { Sight } from '../../sights.js';
import type { Actor } from './actor.js';

type Scenery = typeof import('./scenery.js');

let scenery: Scenery | undefined;
let loading: Promise<unknown> | undefined;

// Without it the game goes on, by its panels.
export const loadScenery = () =>
  (loading ??= import('./scenery.js').then(
    (all) => (scenery = all),
    (error) => reportError(error),
  ));

/** What is solid shows in Sandbox too. */
const isShown = (world: World, entity: number) => isExpedition(world) || has(world, entity, Body);

/** It has an actor only while it is within `margin` metres of what the fog lets through. */
const visualOf = (name: keyof Scenery['ACTORS'], component: Component, margin: number): Visual =>
  defineVisual({
    component,
    create({ world, entity, scene }) {
      const node = new TransformNode(name, scene);
      let actor: Actor | undefined;
      return {
        node,
        update() {
          const beyond = vec.distance(node.position.asArray(), eyeOf(world)) - drawingOf(world).visibility;
          const isOn = isShown(world, entity) && beyond < margin;
          if (isOn && !scenery) void loadScenery();
          if (isOn !== node.isEnabled()) node.setEnabled(isOn);
          if (isOn) (actor ??= scenery?.ACTORS[name]({ world, entity, node }))?.();
        },
      };
    },
  });

export const sceneVisuals = [
  visualOf('find', Find, 30),
  visualOf('wreck', Wreck, 8),
  visualOf('creature', Creature, 200),
  visualOf('den', Den, 0),
  visualOf('sight', Sight, 30),
  visualOf('outpost', Outpost, 120),
  visualOf('crate', Crate, 0),
  visualOf('charge', Charge, 0),
  visualOf('kit', Kit, 0),
];

export const sceneSystems = [
  defineSystem({
    name: 'hadal:showExpedition',
    phase: 'view',
    run(world) {
      if (isExpedition(world)) void loadScenery();
      scenery?.showExpedition(world);
    },
  }),
];
