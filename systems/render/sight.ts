import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { resource, type World } from '../../src/ecs/index.js';
import { perAxis, type Vec3 } from '../../src/math/vector.js';
import { eyeOf } from './camera.js';
import { Effects } from './effects.js';
import { Fog } from './fog.js';
import { Stage } from './stage.js';

/** A GPU has triangles to spare, so there a model is simplified only at this many times the distance. */
const GPU_DETAIL = 2;

/** What the camera takes in this frame, for those who cull their own instances and choose their detail. */
export class Sight {
  readonly eye: Vec3;
  /** Pixels that a metre covers from a metre away, as far as choosing detail goes. */
  readonly sharpness: number;
  readonly isLean: boolean;
  private readonly visibility: number;
  /** The inward normals of the frustum's four sides. */
  private readonly sides: Float64Array;

  constructor(world: World) {
    const { camera, scene } = resource(world, Stage);
    const { 0: zoomAcross, 5: zoomUp } = camera.getProjectionMatrix().m;
    const inward = (x: number, y: number) =>
      camera
        .getDirection(new Vector3(x, y, -1))
        .normalize()
        .asArray();
    const pixels = (zoomUp * scene.getEngine().getRenderHeight(true)) / 2;
    this.eye = eyeOf(world);
    this.isLean = resource(world, Effects).isLean;
    this.sharpness = pixels * (this.isLean ? 1 : GPU_DETAIL);
    this.visibility = resource(world, Fog).visibility;
    this.sides = Float64Array.from(
      [-1, 1].flatMap((way) => [...inward(way * zoomAcross, 0), ...inward(0, way * zoomUp)]),
    );
  }

  /** About the most radians by which an edge of the picture has turned since an earlier sight. */
  turnSince({ sides }: Sight): number {
    return Math.max(
      ...[0, 3, 6, 9].map((at) => Math.hypot(...perAxis((axis) => this.sides[at + axis] - sides[at + axis]))),
    );
  }

  /** Metres to the middle of a ball, given from the eye; or infinity if it is outside the picture or lost in fog. */
  rangeTo(x: number, y: number, z: number, radius: number): number {
    const { sides } = this;
    for (let at = 0; at < 12; at += 3)
      if (x * sides[at] + y * sides[at + 1] + z * sides[at + 2] < -radius) return Infinity;
    const range = Math.sqrt(x * x + y * y + z * z);
    return range - radius < this.visibility ? range : Infinity;
  }
}
