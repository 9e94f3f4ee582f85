/** What rock can be painted with. A material's place here is its number in saves and meshes. */
export const MATERIALS = [
  /** Coloured by the terrain's look. */
  { name: 'rock', colour: '#8A8F98' },
  { name: 'sand', colour: '#E8D3A0' },
  { name: 'basalt', colour: '#2B2A30' },
  { name: 'coral', colour: '#F2637E' },
  { name: 'moss', colour: '#4FA85A' },
  { name: 'crystal', colour: '#7FE3F0' },
  { name: 'gold', colour: '#F0B429' },
  { name: 'chalk', colour: '#F4F4EE' },
] as const;

export type MaterialName = (typeof MATERIALS)[number]['name'];
export const MATERIAL_NAMES = MATERIALS.map(({ name }) => name);
