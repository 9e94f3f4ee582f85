import * as z from 'zod/mini';

/** A plain name in the build's folder. A manifest can then never point anywhere else. */
const fileName = z.string().check(z.regex(/^[\w-]+\.(glb|png)$/, { error: 'the name of a .glb or .png file' }));
const count = z.int().check(z.nonnegative());

export const MANIFEST_NAME = 'manifest.json';

export const manifestSchema = z.looseObject({
  format: z.literal('hadal-terrain'),
  version: z.literal(1),
  /** None if it was built from a heightmap. */
  seed: z.optional(z.int()),
  /** Along x and z. */
  points: z.tuple([count, count]),
  pieces: count,
  files: z.array(z.looseObject({ name: fileName, bytes: count })),
  preview: fileName,
  heightmap: z.optional(fileName),
});

export type Manifest = z.output<typeof manifestSchema>;

export const filesOf = ({ files, preview, heightmap }: Manifest): string[] => [
  ...files.map(({ name }) => name),
  preview,
  ...(heightmap === undefined ? [] : [heightmap]),
];
