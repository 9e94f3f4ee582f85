// A liquid that lies between the sea and a dry place is no plug. The sea comes up through it, as `water` on top.
import type { Body, Boundary } from './column.js';
import type { Contacts } from './contacts.js';
import type { LiquidField } from './field.js';
import { SEA } from './kinds.js';
import { hasContact, PlacePicker, type Place } from './place-picker.js';
import { inflowThrough, openingsOf, spray, type Opening } from './sea.js';

export interface Seepage {
  readonly openings: readonly Opening[];
  /** Where the water comes out, lowest first. */
  readonly faces: readonly Place[];
  /** Units in this step. */
  readonly inflow: number;
}

/** Where a body, or any lighter liquid that lies on it however indirectly, meets air that is open to the sky. */
function surfacesOver(field: LiquidField, contacts: Contacts, first: Body): Boundary[] {
  const [surfaces, bodies] = [[] as Boundary[], new Set([first])];
  for (const body of bodies) {
    for (const boundary of body.boundaries.values()) {
      const { other } = boundary;
      if (other && other.vents > 0) surfaces.push(boundary);
      else if (other && other.fluid !== field.air && hasContact(contacts, [boundary])) bodies.add(other);
    }
  }
  return surfaces;
}

/** Undefined unless the sea presses on a body that has a dry place over it. No plan may be holding any places. */
export function seepageThrough(field: LiquidField, contacts: Contacts, body: Body): Seepage | undefined {
  const sea = body.boundaries.get(SEA);
  if (!sea || body.boundaries.size === 1 || body.fluid === field.air) return undefined;
  const picker = new PlacePicker(contacts, surfacesOver(field, contacts, body), 'faces');
  const level = picker.best?.height;
  const openings = level === undefined ? [] : openingsOf(field, contacts, sea);
  if (openings.length === 0) return undefined;
  const inflow = openings.reduce((sum, opening) => sum + inflowThrough(field, opening, level!), 0);
  const faces = [];
  while (picker.best && faces.length * field.water.flow < inflow) faces.push(picker.take());
  picker.putBack(() => false);
  return { openings, faces, inflow };
}

export function seep(field: LiquidField, { faces, inflow }: Seepage, isDriven: boolean): void {
  for (const { layer, height } of faces)
    inflow -= spray(field, layer.column, height, Math.min(inflow, field.water.flow), isDriven);
}
