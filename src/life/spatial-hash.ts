/** Rows of cells along x begin at one of this many buckets. */
const ROW_STARTS = 512;
/** Cells further along x than this share the last one. */
const ROW_REACH = 64;
const BUCKETS = ROW_STARTS + 2 * ROW_REACH + 3;

/** A row's cells are consecutive buckets, and rows that touch begin far enough apart that no point is found twice. */
const bucketOf = (x: number, y: number, z: number): number =>
  ((13 * z + 149 * y) & (ROW_STARTS - 1)) + Math.max(-ROW_REACH, Math.min(ROW_REACH, x)) + ROW_REACH + 1;

/** Points sorted into cubic cells, to find those near a place. It is refilled before each use. */
export class SpatialHash {
  /** What `findNear` found: each point's place in the array that was hashed. */
  found = new Int32Array(0);
  /** The points' places, bucket by bucket, and where each bucket starts among them. */
  private sorted = new Int32Array(0);
  private readonly starts = new Int32Array(BUCKETS + 1);
  private buckets = new Int32Array(0);
  private points: Float32Array = new Float32Array(0);
  private radius = 1;

  /** `points` holds x, y and z every `stride` numbers, and is best centred on the origin. Cells are `radius` wide. */
  fill(points: Float32Array, stride: number, radius: number): void {
    const count = points.length / stride;
    if (this.sorted.length < count)
      [this.sorted, this.buckets, this.found] = [0, 1, 2].map(() => new Int32Array(count));
    this.points = points;
    this.radius = radius;
    const { starts, sorted, buckets } = this;
    const cellOf = (at: number) => Math.floor(points[at] / radius) | 0;
    starts.fill(0);
    for (let n = 0, at = 0; n < count; n++, at += stride) {
      starts[(buckets[n] = bucketOf(cellOf(at), cellOf(at + 1), cellOf(at + 2)))]++;
    }
    for (let bucket = 1; bucket <= BUCKETS; bucket++) starts[bucket] += starts[bucket - 1];
    for (let n = 0; n < count; n++) sorted[--starts[buckets[n]]] = n * stride;
  }

  /** Puts the points within the radius of a place into `found`, and gives their number. */
  findNear(x: number, y: number, z: number): number {
    const { starts, sorted, points, radius, found } = this;
    const cellX = Math.floor(x / radius) | 0;
    const cellY = Math.floor(y / radius) | 0;
    const cellZ = Math.floor(z / radius) | 0;
    const limit = radius * radius;
    let count = 0;
    for (let rowY = cellY - 1; rowY <= cellY + 1; rowY++) {
      for (let rowZ = cellZ - 1; rowZ <= cellZ + 1; rowZ++) {
        const middle = bucketOf(cellX, rowY, rowZ);
        for (let n = starts[middle - 1], end = starts[middle + 2]; n < end; n++) {
          const at = sorted[n];
          const dx = points[at] - x;
          const dy = points[at + 1] - y;
          const dz = points[at + 2] - z;
          // Written whether near or not: a branch here would be mispredicted half the time.
          found[count] = at;
          count += +(dx * dx + dy * dy + dz * dz < limit);
        }
      }
    }
    return count;
  }
}
