/** As in `LiquidMesh`. */
type Surface = Readonly<Record<'positions' | 'normals' | 'traits' | 'covers', Float32Array> & { drawn: Uint32Array }>;

/** Metres by which the surface may stray: less than a film is thick. */
const TOLERANCE = 0.05;
/** Of the normal, chill, motion, depth and cover; and of a square that keeps triangles to a few metres, as for rock. */
const WEIGHTS = [0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.5, 0.003];
/** Metres. Anything deeper looks the same. */
const DEEP = 3;

/** Fewer triangles of the same vertices, for a software renderer. The open edges stay, so that tiles still meet. */
export async function thinOut({ positions, normals, traits, covers, drawn }: Surface): Promise<Uint32Array> {
  const { MeshoptSimplifier: simplifier } = await import('meshoptimizer/simplifier');
  await simplifier.ready;
  const attributes = new Float32Array(WEIGHTS.length * covers.length);
  covers.forEach((cover, vertex) => {
    const [at, to] = [3 * vertex, WEIGHTS.length * vertex];
    const square = positions[at] * positions[at] + positions[at + 2] * positions[at + 2];
    attributes.set(normals.subarray(at, at + 3), to);
    attributes.set([traits[at], traits[at + 1], Math.sqrt(Math.min(traits[at + 2], DEEP)), cover, square], to + 3);
  });
  const flags: ('ErrorAbsolute' | 'LockBorder')[] = ['ErrorAbsolute', 'LockBorder'];
  const { length } = WEIGHTS;
  return simplifier.simplifyWithAttributes(
    drawn,
    positions,
    3,
    attributes,
    length,
    WEIGHTS,
    null,
    0,
    TOLERANCE,
    flags,
  )[0];
}
