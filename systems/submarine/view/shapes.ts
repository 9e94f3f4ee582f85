// A submarine about 3.4 m long, facing -z. Every part is a solid of revolution, so one tolerance sets all its detail.
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { normalize, type Vec3 } from '../../../src/math/vector.js';
import { linearChannels } from '../../../src/terrain/look.js';
import { LAMP_PLACE } from '../../render/materials/headlights.js';

type Paint = [red: number, green: number, blue: number, glow: number];
const paintOf = (hex: string, glow = 0): Paint => [...linearChannels(hex), glow];
const YELLOW = paintOf('#FFA914');
const RED = paintOf('#E8492B');
const CREAM = paintOf('#FFF3DA');
const STEEL = paintOf('#46566A');
const BRASS = paintOf('#E0A458');
const GLASS = paintOf('#7FE3FF', 0.9);
const LAMP = paintOf('#FFF1C4', 4);

const QUARTER = Math.PI / 2;
/** Pitch, yaw and roll that lay a part's y axis along the hull, or across it. */
const LENGTHWISE: Vec3 = [-QUARTER, 0, 0];
const CROSSWISE: Vec3 = [0, 0, QUARTER];

/** A point of an outline, and its normal there. */
type Station = [radius: number, y: number, outward: number, upward: number];

/** Turns an outline, listed from the bottom up its outside, about y. Triangles wind counter-clockwise. */
function lathe(outline: Station[], sides: number, [scaleX, scaleY, scaleZ]: Vec3 = [1, 1, 1]): VertexData {
  const [positions, normals, indices]: number[][] = [[], [], []];
  outline.forEach(([radius, y, outward, upward], row) => {
    for (let n = 0; n < sides; n++) {
      const [sin, cos] = [Math.sin((4 * QUARTER * n) / sides), Math.cos((4 * QUARTER * n) / sides)];
      positions.push(radius * sin * scaleX, y * scaleY, radius * cos * scaleZ);
      normals.push(...normalize([(outward * sin) / scaleX, upward / scaleY, (outward * cos) / scaleZ]));
      const [left, right] = [row * sides + n, row * sides + ((n + 1) % sides)];
      if (row > 0 && outline[row - 1][0] > 1e-9) indices.push(left - sides, right - sides, right);
      if (row > 0 && radius > 1e-9) indices.push(left - sides, right, left);
    }
  });
  return Object.assign(new VertexData(), { positions, normals, indices });
}

/** Part of a circle, from its lowest point. */
const arc = (middle: number, radius: number, angle: number, steps: number): Station[] =>
  Array.from({ length: steps + 1 }, (_, n) => {
    const [outward, upward] = [Math.sin((angle * n) / steps), -Math.cos((angle * n) / steps)];
    return [middle + radius * outward, radius * upward, outward, upward];
  });

function part(shape: VertexData, paint: Paint, at: Vec3, turn: Vec3 = [0, 0, 0]): VertexData {
  shape.colors = Array.from({ length: shape.positions!.length / 3 }, () => paint).flat();
  return shape.transform(Matrix.Compose(Vector3.One(), Quaternion.FromEulerAngles(...turn), new Vector3(...at)));
}

const merged = ([first, ...rest]: VertexData[]) => first.merge(rest);
const pair = (make: (side: number) => VertexData) => merged([make(-1), make(1)]);

/** The hull and its moving parts, each about its own origin. Facets lie about `tolerance` metres from the true curves. */
export function submarineShapes(tolerance: number) {
  const sidesFor = (diameter: number) => Math.max(4, 2 * Math.round(QUARTER * Math.sqrt(diameter / 4 / tolerance)));
  const blob = (x: number, y: number, z: number) =>
    lathe(arc(0, 0.5, Math.PI, sidesFor(y) / 2), sidesFor(Math.max(x, z)), [x, y, z]);
  const ring = (diameter: number, thickness: number) =>
    lathe(arc(diameter / 2, thickness / 2, 2 * Math.PI, sidesFor(thickness)), sidesFor(diameter));
  function tube(bottom: number, top: number, height: number, sides = sidesFor(Math.max(bottom, top))): VertexData {
    const slope = (bottom - top) / 2 / height;
    const outline: Station[] = [
      [0, -height / 2, 0, -1],
      [bottom / 2, -height / 2, 1, slope],
      [top / 2, height / 2, 1, slope],
      [0, height / 2, 0, 1],
    ];
    return lathe(outline, sides);
  }

  const { across, up, ahead } = LAMP_PLACE;
  const flanks = [-1, 1].flatMap((side) => [
    ...[-0.42, 0.3].flatMap((z) => [
      part(ring(0.42, 0.09), BRASS, [side * 0.79, 0.16, z - 0.1], CROSSWISE),
      part(blob(0.38, 0.16, 0.38), GLASS, [side * 0.79, 0.16, z - 0.1], CROSSWISE),
    ]),
    part(blob(0.42, 1.6, 0.42), CREAM, [side * across, up, 0.7 - ahead], LENGTHWISE),
    part(ring(0.3, 0.08), STEEL, [side * across, up, 0.08 - ahead], LENGTHWISE),
    part(blob(0.27, 0.3, 0.27), LAMP, [side * across, up, -ahead], LENGTHWISE),
  ]);
  const body = [
    part(blob(1.68, 2.7, 1.62), YELLOW, [0, 0, -0.15], LENGTHWISE),
    part(tube(0.3, 1.1, 0.55), YELLOW, [0, 0, 1.14], LENGTHWISE),
    part(ring(1.3, 0.09), RED, [0, 0, 0.68], LENGTHWISE),
    part(ring(1.14, 0.1), BRASS, [0, 0, -1.13], LENGTHWISE),
    part(blob(1.1, 0.9, 1.1), GLASS, [0, 0, -1.14], LENGTHWISE),
    part(tube(0.86, 0.68, 0.5), YELLOW, [0, 0.88, -0.25]),
    part(ring(0.68, 0.1), RED, [0, 1.13, -0.25]),
    part(blob(0.62, 0.42, 0.62), CREAM, [0, 1.13, -0.25]),
    part(tube(0.08, 0.08, 0.4), STEEL, [0.14, 1.4, -0.3]),
    part(tube(0.11, 0.16, 0.26), STEEL, [0.14, 1.6, -0.38], LENGTHWISE),
    part(blob(0.1, 0.1, 0.1), paintOf('#FF5A3C', 3), [-0.12, 1.34, -0.14]),
    part(ring(1.02, 0.12), STEEL, [0, 0, 1.56], LENGTHWISE),
  ];
  const blades = [0, 1, 2].map((blade) =>
    part(blob(0.28, 0.04, 0.44), BRASS, [0, 0.24, 0], [QUARTER, 0.55, 0]).transform(
      Matrix.RotationZ((blade * 2 * Math.PI) / 3),
    ),
  );
  return {
    submarine: merged([...body, ...flanks]),
    propeller: merged([part(blob(0.22, 0.42, 0.22), RED, [0, 0, 0], LENGTHWISE), ...blades]),
    rudder: pair((side) => part(blob(0.85, 0.11, 0.56), RED, [0, side * 0.58, 0.14], [side * 0.4, 0, QUARTER])),
    fins: pair((side) => part(blob(1, 0.11, 0.56), RED, [side * 0.66, 0, 0.14], [0, side * -0.35, 0])),
    drill: part(tube(0.62, 0, 0.9, 5), CREAM, [0, 0, -0.3], LENGTHWISE),
  };
}
