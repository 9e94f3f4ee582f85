/** From a file's bytes to a volume 128 m a side. */
import { readVolume } from 'hadal/kernels';
import { binaryStl, sphere } from '../../test/support/models.js';
import { race, report, time } from '../harness.js';

const shifted = (by: number) =>
  sphere(0.8, 158).map((triangle) => triangle.map((point) => point.map((part) => part + by)));
const ball = sphere(1, 224);
const files = {
  'a ball, binary STL': binaryStl(ball),
  'two balls that overlap, binary STL': binaryStl([...shifted(-0.2), ...shifted(0.2)]),
  'a ball, OBJ': Buffer.from(
    ball
      .map(
        (points) =>
          `${points.map((point) => `v ${point.map((part) => part.toFixed(6)).join(' ')}\n`).join('')}f -3 -2 -1\n`,
      )
      .join(''),
  ),
};

const read = (bytes: Uint8Array) => () => readVolume(bytes, 'model', { size: 128 });
report({
  name: '100,000 triangles: the first read',
  value: await time(read(files['a ball, binary STL'])),
  unit: 'ms',
  atMost: 1000,
});
const times = await race(Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, read(bytes)])), {
  rounds: 3,
  warmUpMs: 0,
});
for (const [name, value] of Object.entries(times)) report({ name, value, unit: 'ms', atMost: 1000 });
