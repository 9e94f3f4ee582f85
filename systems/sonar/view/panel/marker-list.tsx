import type { Signal } from '@preact/signals';
import { Markers } from '../../../../components/sonar.js';
import { resource, send, type World } from '../../../../src/ecs/index.js';
import type { Vec3 } from '../../../../src/math/vector.js';
import { Button, Form, NameField, SubmitButton, TextField } from '../../../ui/controls.js';
import { usePolled } from '../../../ui/frames.js';
import { noticesOf, useGame } from '../../../ui/game.js';
import {
  countMarkers,
  MAX_LABEL_LENGTH,
  MAX_MARKERS,
  PlaceMarker,
  RemoveMarker,
  RenameMarker,
} from '../../commands.js';
import type { MapNavigator } from './navigator.js';

/** Uses up `name`, which is what the player has typed for the next marker. */
export function placeMarker(world: World, position: Vec3, name: Signal<string>): void {
  const isFull = () => countMarkers(world) >= MAX_MARKERS;
  if (isFull()) {
    const text = `The map holds ${MAX_MARKERS.toLocaleString('en')} markers. Remove one to place another.`;
    return noticesOf(world).show('markers', text, { holds: isFull, seconds: 8 });
  }
  send(world, PlaceMarker, { position, label: name.value.trim() || `Marker ${resource(world, Markers).lastId + 1}` });
  name.value = '';
}

function Rows({ map }: { map: MapNavigator }) {
  const { world } = useGame();
  const { byId } = resource(world, Markers);
  usePolled(() => [...resource(world, Markers).byId.values()]);
  return (
    <div class="hadal-map-markers">
      {Array.from(byId, ([id, { position, label }]) => (
        <div class="hadal-map-row" key={id}>
          <NameField
            isBare
            label="Name"
            maxLength={MAX_LABEL_LENGTH}
            value={label}
            onChange={(label) => send(world, RenameMarker, { id, label })}
          />
          <Button label={`Show ${label}`} onPress={() => map.goTo(position)}>
            Show
          </Button>
          <Button label={`Remove ${label}`} onPress={() => send(world, RemoveMarker, { id })}>
            ✕
          </Button>
        </div>
      ))}
    </div>
  );
}

/** A row for each marker that renames, shows or removes it, and a form that places one at the cross. */
export function MarkerList({ map, name }: { map: MapNavigator; name: Signal<string> }) {
  const { world } = useGame();
  return (
    <div class="hadal-map-side">
      <Rows map={map} />
      <Form class="hadal-map-row" onSubmit={() => placeMarker(world, map.middle, name)}>
        <TextField
          isBare
          label="New marker"
          placeholder="New marker"
          maxLength={MAX_LABEL_LENGTH}
          value={name.value}
          onChange={(text) => (name.value = text)}
        />
        <SubmitButton>Place</SubmitButton>
      </Form>
    </div>
  );
}
