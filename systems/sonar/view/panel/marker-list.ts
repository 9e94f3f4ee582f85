import { Markers, type Marker } from '../../../../components/sonar.js';
import { resource, send, type World } from '../../../../src/ecs/index.js';
import type { Vec3 } from '../../../../src/math/vector.js';
import { InputError } from '../../../../src/validation/parse.js';
import { element, setText } from '../../../render/element.js';
import { MAX_LABEL_LENGTH, PlaceMarker, RemoveMarker } from '../../commands.js';
import { button } from './button.js';

interface MarkerListOptions {
  /** Where the form puts a marker. */
  middle(): Vec3;
  goTo(position: Vec3): void;
  /** Takes the focus from a row that has gone. */
  refocus(): void;
}

function nameField(label: string, value: string): HTMLInputElement {
  const field = element('input', 'map-field');
  return Object.assign(field, { value, ariaLabel: label, placeholder: label, maxLength: MAX_LABEL_LENGTH });
}

/** A form that places markers, and a row for each that shows, renames or removes it. */
export function createMarkerList(world: World, options: MarkerListOptions) {
  const name = nameField('New marker', '');
  const refusal = element('div', 'map-refusal');
  refusal.role = 'status';
  const list = element('div', 'map-markers');
  const rows = new Map<number, HTMLElement>();
  let listed = '';

  function tryToPlace(marker: Marker): boolean {
    try {
      send(world, PlaceMarker, marker);
      setText(refusal, '');
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setText(refusal, error.message);
      return false;
    }
  }

  function place(position: Vec3): void {
    const label = name.value.trim() || `Marker ${resource(world, Markers).lastId + 1}`;
    if (tryToPlace({ position, label })) name.value = '';
  }

  function createRow(id: number, { position, label }: Marker): HTMLElement {
    const field = nameField('Name', label);
    const remove = () => send(world, RemoveMarker, { id });
    field.addEventListener('change', () => rows.has(id) && tryToPlace({ position, label: field.value }) && remove());
    const goTo = button('Show', `Show ${label}`, () => options.goTo([...position]));
    return element('div', 'map-row', field, goTo, button('✕', `Remove ${label}`, remove));
  }

  function show(): void {
    const { lastId, byId } = resource(world, Markers);
    if (listed === (listed = `${lastId} ${byId.size}`)) return;
    for (const [id, row] of rows) {
      if (byId.has(id)) continue;
      rows.delete(id);
      if (row.matches(':focus-within')) options.refocus();
      row.remove();
    }
    for (const [id, marker] of byId) if (!rows.has(id)) rows.set(id, list.appendChild(createRow(id, marker)));
  }

  const placeInMiddle = () => place(options.middle());
  name.addEventListener('keydown', ({ key, isComposing }) => key === 'Enter' && !isComposing && placeInMiddle());
  const form = element('div', 'map-row', name, button('Place', 'Place a marker at the cross', placeInMiddle));
  return { node: element('div', 'map-side', form, refusal, list), place, show };
}
