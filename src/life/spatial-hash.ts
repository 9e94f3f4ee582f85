/** Points sorted into cubic cells, to find those near a place. It is refilled before each use and keeps no state. */
export class SpatialHash {
  /** What `findNear` found: each point's place in the array that was hashed. */
  found = new Int32Array(0);
  /** By bucket, its last point; by point, the one before it in its bucket. -1 ends a list. */
  private heads = new Int32Array(0);
  private links = new Int32Array(0);
  private points: Float32Array = new Float32Array(0);
  private stride = 3;
  private radius = 1;
  private mask = 0;

  /** Cells that touch never share a bucket, so no point is found twice. */
  private bucketOf(x: number, y: number, z: number): number {
    return (x + 6 * z + 44 * y) & this.mask;
  }

  /** `points` holds x, y and z every `stride` numbers. Cells are twice `radius`, so a search reads eight. */
  fill(points: Float32Array, stride: number, radius: number): void {
    const count = points.length / stride;
    let buckets = 256;
    while (buckets < count) buckets *= 2;
    if (this.heads.length < buckets) {
      [this.heads, this.links, this.found] = [0, 1, 2].map(() => new Int32Array(buckets));
    }
    this.points = points;
    this.stride = stride;
    this.radius = radius;
    this.mask = buckets - 1;
    const { heads, links } = this;
    const scale = 0.5 / radius;
    heads.fill(-1, 0, buckets);
    for (let n = 0, at = 0; n < count; n++, at += stride) {
      const bucket = this.bucketOf(
        Math.floor(points[at] * scale),
        Math.floor(points[at + 1] * scale),
        Math.floor(points[at + 2] * scale),
      );
      links[n] = heads[bucket];
      heads[bucket] = n;
    }
  }

  /** Puts the points within the radius of a place into `found`, and gives their number. */
  findNear(x: number, y: number, z: number): number {
    const { heads, links, points, stride, radius, found } = this;
    const scale = 0.5 / radius;
    const left = Math.floor(x * scale - 0.5);
    const bottom = Math.floor(y * scale - 0.5);
    const back = Math.floor(z * scale - 0.5);
    let count = 0;
    for (let corner = 0; corner < 8; corner++) {
      const bucket = this.bucketOf(left + (corner & 1), bottom + ((corner >> 1) & 1), back + (corner >> 2));
      for (let n = heads[bucket]; n >= 0; n = links[n]) {
        const at = n * stride;
        const dx = points[at] - x;
        const dy = points[at + 1] - y;
        const dz = points[at + 2] - z;
        if (dx * dx + dy * dy + dz * dz < radius * radius) found[count++] = at;
      }
    }
    return count;
  }
}
