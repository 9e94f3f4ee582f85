import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { defineResource, resource, type World } from '../../../../src/ecs/index.js';
import type { Vec3 } from '../../../../src/math/vector.js';
import { Views } from '../../../input/gather-views.js';
import { preferencesOf } from '../../../input/preferences.js';
import { shownPose } from '../../../render/pose.js';
import { readingsOf } from '../../../render/show-display.js';
import { Button } from '../../../ui/controls.js';
import { useFrame, usePolled } from '../../../ui/frames.js';
import { layersOf, useGame } from '../../../ui/game.js';
import type { Layer } from '../../../ui/layers.js';
import { useLayer } from '../../../ui/shell.js';
import { toggleAutoPing } from '../ping-while-moving.js';
import { sendPing } from '../pings.js';
import { followSticks, keyAction, PAD_ACTIONS, pointerHandlers } from './gestures.js';
import { HINTS, Legend } from './legend.js';
import { MarkerList, placeMarker } from './marker-list.js';
import { DEPTH_STEP, MapNavigator, ZOOM_STEP } from './navigator.js';
import { createSurface, useCanvas } from './surface.js';

/** The zoom, the view and the slices last from one opening to the next. */
const Kept = defineResource({
  name: 'fullMap',
  saved: false,
  create(world: World) {
    const surface = createSurface(world, { isDetailed: true });
    return { surface, map: new MapNavigator(surface.size) };
  },
});

function Bar({ map, onClose }: { map: MapNavigator; onClose: () => void }) {
  const { world } = useGame();
  const { depth, isChart, isFollowing, autoPing } = usePolled(() => ({
    depth: Math.round(readingsOf(world).depth + shownPose(world).position[1] - map.view.y),
    isChart: map.view.isChart,
    isFollowing: map.isFollowing,
    autoPing: preferencesOf(world).autoPing,
  }));
  return (
    <div class="hadal-row hadal-map-bar">
      <Button label="Close the map" onPress={onClose}>
        Close
      </Button>
      <Button label="Shallower" onPress={() => map.rise(DEPTH_STEP)}>
        ▲
      </Button>
      <span class="hadal-map-depth">{`${depth < 0 ? 'Height' : 'Depth'} ${Math.abs(depth)} m`}</span>
      <Button label="Deeper" onPress={() => map.rise(-DEPTH_STEP)}>
        ▼
      </Button>
      <Button label="Zoom in" onPress={() => map.zoom(1 / ZOOM_STEP)}>
        +
      </Button>
      <Button label="Zoom out" onPress={() => map.zoom(ZOOM_STEP)}>
        −
      </Button>
      <Button label="Chart of the seabed" isPressed={isChart} onPress={() => map.switchView()}>
        Chart
      </Button>
      <Button label="Follow the submarine" isPressed={isFollowing} onPress={() => (map.isFollowing = !map.isFollowing)}>
        Follow
      </Button>
      <Button label="Auto ping while moving" isPressed={autoPing} onPress={() => toggleAutoPing(world)}>
        Auto ping
      </Button>
      <Button onPress={() => sendPing(world)}>Ping</Button>
    </div>
  );
}

function FullMap() {
  const { world } = useGame();
  const { surface, map } = resource(world, Kept);
  const canvas = useCanvas(surface);
  const name = useSignal('');
  const mark = (position: Vec3) => placeMarker(world, position, name);
  const handlers = useMemo(() => pointerHandlers(map, mark), [map]);
  /** A stick that was steering when the map opened must come to rest before it pans. */
  const haveSticksRested = useRef(false);

  useLayoutEffect(() => void (map.isFollowing = true), [map]);
  useFrame(() => {
    if (map.isFollowing) [map.view.x, map.view.y, map.view.z] = shownPose(world).position;
    surface.show(map.view);
  });

  const close = useLayer({
    key({ code, repeat }) {
      // Whatever key opens the map closes it, even one of the map's own.
      if (resource(world, Views).keys.some(({ name, codes }) => name === 'Map' && codes.includes(code))) return false;
      if (code === 'Enter' && !repeat) mark(map.middle);
      keyAction(code)?.(map);
      return code === 'Enter' || keyAction(code) !== undefined;
    },
    pad(press, sticks, seconds) {
      const isSteered = Boolean(sticks.move ?? sticks.look);
      haveSticksRested.current ||= !isSteered;
      if (isSteered && haveSticksRested.current) {
        followSticks(map, sticks, seconds);
        // So that A marks the place that the player has found, and presses no button.
        canvas.current!.focus();
      }
      if (!press || press === 'B') return false;
      // The left stick counts as the d-pad in a menu, but not here.
      if (sticks.move && press !== 'A') return true;
      if (!canvas.current!.matches(':focus')) return false;
      if (press === 'A') mark(map.middle);
      PAD_ACTIONS[press]?.(map);
      return press !== 'Left' && press !== 'Right';
    },
  });

  return (
    <div class="hadal-map">
      <canvas ref={canvas} tabIndex={0} data-first role="img" aria-label={HINTS.keyboard} {...handlers} />
      <div class="hadal-map-cross" />
      <Bar map={map} onClose={close} />
      <Legend map={map} shownMaterials={surface.shownMaterials} />
      <MarkerList map={map} name={name} />
    </div>
  );
}

/** The map that covers the game. The world runs on under it. */
export const mapLayer: Layer = {
  name: 'Map',
  look: 'screen',
  passes: ['Map', 'Logbook', 'Ping', 'Auto ping'],
  View: FullMap,
};

export const toggleMap = (world: World): void => layersOf(world).toggle(mapLayer);
