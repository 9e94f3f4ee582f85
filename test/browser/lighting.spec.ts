import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { expect, type Page } from '@playwright/test';
import { encode } from 'fast-png';
import type { Vec3 } from '../../src/math/vector.js';
import { flagGlb } from '../support/animated-models.js';
import type * as Kit from './drawing-kit.js';
import { embed } from './embed.js';
import { dive } from './fixtures.js';
import { test } from './plugin-page.js';
import { countLinks, imitateGpuFromNow } from './real-gpu.js';

declare const loadDrawingKit: () => Promise<typeof Kit>;

test.use({ viewport: { width: 192, height: 108 } });

/** A whole number of every pattern's repeats. */
const FAR = 6144 * 1024;
const QUIET = { interface: false, without: ['life', 'expedition'], viewDistance: 96, compute: 'cpu' } as const;
/** A white floor at y = 0 in clear, sunlit water. */
const FLOOR = {
  density: { type: 'plane' },
  look: { rock: ['#C0C0C0'], sandCover: 0, growthCover: 0, caustics: 0, daylightHeight: 0 },
};
const DARK_FLOOR = { ...FLOOR, look: { ...FLOOR.look, daylightHeight: 4000 } };

const open = (page: Page) => dive(page, '?terrain=planet&quality=low');

/** The page's own game, which is only replaced, is spared the full shaders. */
async function openAsGpu(page: Page): Promise<void> {
  await open(page);
  await imitateGpuFromNow(page);
}

/** A game of a user's own, drawn from a camera that `look` moves. */
async function start(page: Page, options: object, flags?: Parameters<typeof embed>[3]): Promise<void> {
  if (page.url() === 'about:blank') await open(page);
  await embed(page, { quality: 'low', spawn: [0, 200, 0], ...QUIET, ...options }, [0, 0, 0], flags);
}

/** Moves the camera, and lets all settle there with the clock at zero. */
const look = (page: Page, from: Vec3, at: Vec3) =>
  page.evaluate(
    async ([from, at]) => {
      const { sim, scene } = hadal;
      const { Vector3 } = await loadDrawingKit();
      const camera = scene.activeCamera as InstanceType<typeof Kit.ArcRotateCamera>;
      camera.setTarget(Vector3.FromArray(at));
      camera.setPosition(Vector3.FromArray(from));
      camera.minZ = 0.2;
      const { render } = scene;
      scene.render = () => undefined;
      for (let round = 0; round < 2; round++) {
        for (let frame = 0; frame < 8; frame++) sim.frame(0);
        await sim.meshes();
      }
      sim.world.frame.elapsed = 0;
      scene.render = render;
    },
    [from, at],
  );

/** Draws until the shaders are built and the shadow maps are whole, and gives the mean colour around each point. */
const coloursAt = (page: Page, points: Vec3[], frames = 1) =>
  page.evaluate(
    async ([points, frames]) => {
      const { sim, scene } = hadal;
      const { Vector3 } = await loadDrawingKit();
      // It applies whatever commands were sent.
      sim.step(1);
      await sim.meshes();
      for (let frame = 0; frame < frames; frame++) sim.frame(0);
      await scene.whenReadyAsync();
      sim.frame(0);
      const canvas = scene.getEngine().getRenderingCanvas()!;
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true })!;
      copy.drawImage(canvas, 0, 0);
      const camera = scene.activeCamera!;
      const lens = camera.getViewMatrix().multiply(camera.getProjectionMatrix());
      return points.map((point) => {
        const { x, y } = Vector3.TransformCoordinates(Vector3.FromArray(point), lens);
        if (Math.max(Math.abs(x), Math.abs(y)) > 0.97) throw new Error(`${point} is out of the picture`);
        const { data } = copy.getImageData(((1 + x) * canvas.width) / 2 - 1, ((1 - y) * canvas.height) / 2 - 1, 3, 3);
        return [0, 1, 2].map(
          (channel) => data.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) / 9,
        );
      });
    },
    [points, frames] as const,
  );

const gap = (a: number[], b: number[]) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
const brightness = ([red, green, blue]: number[]) => (red + green + blue) / 3;

/** Slabs of the floor's colour that lie on it at these places: plain, instanced, thin-instanced and skinned in turn. */
const laySlabs = (page: Page, kind: 'standard' | 'pbr', places: Vec3[]) =>
  page.evaluate(
    async ([kind, places]) => {
      const { scene } = hadal;
      const kit = await loadDrawingKit();
      const grey = kit.Color3.FromHexString('#C0C0C0');
      const material =
        kind === 'standard'
          ? Object.assign(new kit.StandardMaterial(kind, scene), { diffuseColor: grey, specularColor: grey.scale(0) })
          : Object.assign(new kit.PBRMaterial(kind, scene), {
              albedoColor: grey.toLinearSpace(),
              metallic: 0,
              roughness: 1,
            });
      places.forEach((place, n) => {
        const slab = Object.assign(kit.CreateBox('slab', { width: 3, height: 0.4, depth: 3 }, scene), { material });
        slab.position.set(...place);
        if (n === 1) {
          slab.createInstance('copy').position.set(...place);
          slab.isVisible = false;
        }
        // These two lie 50 m down, and are lifted by their matrices alone.
        const lift = kit.Matrix.Translation(0, 50, 0);
        if (n > 1) Object.assign(slab, { alwaysSelectAsActiveMesh: true }).position.y -= 50;
        if (n === 2) slab.thinInstanceAdd(lift);
        if (n !== 3) return;
        slab.skeleton = new kit.Skeleton('bones', 'bones', scene);
        new kit.Bone('bone', slab.skeleton, null, kit.Matrix.Identity()).setPosition(new kit.Vector3(0, 50, 0));
        slab.setVerticesData('matricesIndices', new Float32Array(96));
        slab.setVerticesData(
          'matricesWeights',
          Float32Array.from({ length: 96 }, (_, at) => Number(at % 4 === 0)),
        );
      });
    },
    [kind, places] as const,
  );

test("Babylon's materials are lit and fogged as the rock is, however they are placed, 6,000 km out too", async ({
  page,
}) => {
  await start(page, { terrain: FLOOR });
  const seen = [];
  for (const x of [0, FAR]) {
    // They lie on black rock, so that one that is missing shows.
    await page.evaluate(
      (x) => hadal.sim.edit({ tool: 'paint', shape: 'box', center: [x, 0, 0], size: [19, 4, 11], material: 'basalt' }),
      x,
    );
    const row = (z: number) => [-6, -2, 2, 6].map((across): Vec3 => [x + across, 0.2, z]);
    await laySlabs(page, 'standard', row(-2));
    await laySlabs(page, 'pbr', row(2));
    await look(page, [x, 20, 12], [x, 0, 0]);
    const slabs = await coloursAt(page, [...row(-2), ...row(2)]);
    const around = await coloursAt(page, [...row(-7.5), ...row(7)]);
    const rock = [0, 1, 2].map((channel) => around.reduce((sum, colour) => sum + colour[channel] / around.length, 0));
    for (const slab of slabs) expect.soft(gap(slab, rock), `${slab} beside ${rock}`).toBeLessThan(26);
    seen.push(slabs);
  }
  seen[0].forEach((near, n) => expect.soft(gap(near, seen[1][n])).toBeLessThan(3));

  await look(page, [FAR, 84, 12], [FAR, 0, 0]);
  const [water, ...faded] = await coloursAt(page, [
    [FAR + 18, 0, 0],
    [FAR - 6, 0, -2],
    [FAR - 6, 0, 2],
  ]);
  for (const slab of faded) expect(gap(slab, water)).toBeLessThan(6);
});

test('lamps and added lights reach rock and materials alike, and build no shader as they come and go', async ({
  page,
}) => {
  await countLinks(page);
  await start(page, { terrain: DARK_FLOOR });
  await laySlabs(page, 'pbr', [[0, 0.2, -2]]);
  await laySlabs(page, 'standard', [[0, 0.2, 2]]);
  await look(page, [0, 20, 12], [0, 0, 0]);
  const points: Vec3[] = [
    [3, 0, 0],
    [0, 0.4, -2],
    [0, 0.4, 2],
  ];
  const unlit = await coloursAt(page, points);
  const links = await page.evaluate(() => linkedPrograms.length);

  // The one that matters is made last.
  const nodes = await page.evaluateHandle(async () => {
    const { addLight, TransformNode } = await loadDrawingKit();
    return Array.from({ length: 20 }, (_, n) => {
      const node = new TransformNode('beacon', hadal.scene);
      node.position.set(1.5 + 40 * (19 - n), 4, 0);
      addLight(node, { colour: '#FF0000', range: 14 });
      return node;
    });
  });
  (await coloursAt(page, points)).forEach(([red, green], n) => {
    expect.soft(red).toBeGreaterThan(unlit[n][0] + 60);
    expect.soft(green).toBeCloseTo(unlit[n][1], -1);
  });
  await nodes.evaluate((nodes) => nodes.forEach((node) => node.dispose()));
  expect(await coloursAt(page, points)).toEqual(unlit);

  // They are behind the camera, so that no hull is drawn.
  await page.evaluate(() => {
    // Otherwise one may blow its first bubble, which has a shader of its own.
    Math.random = () => 0;
    for (let n = 14; n >= 0; n--) hadal.sim.addPlayer({ spawn: [1 + 200 * n, 6, 24] });
    hadal.sim.step(1);
  });
  (await coloursAt(page, points)).forEach((lit, n) =>
    expect.soft(brightness(lit)).toBeGreaterThan(brightness(unlit[n]) + 20),
  );
  expect(await page.evaluate(() => linkedPrograms.length)).toBe(links);
});

/** Colours for the top left, top right, bottom left and bottom right: by default red, green, blue and white. */
function quartersImage(colours = ['FF0000', '00FF00', '0000FF', 'FFFFFF']): string {
  const quarters = colours.map((colour) => [...Buffer.from(colour, 'hex')]);
  const data = Uint8Array.from(
    Array.from({ length: 256 }, (_, at) => quarters[((at >> 3) & 1) + 2 * (at >> 7)]).flat(),
  );
  return `data:image/png;base64,${Buffer.from(encode({ width: 16, height: 16, channels: 3, data })).toString('base64')}`;
}

const tiled = (textures: object) => ({
  plugins: [{ name: 'tiles', materials: [{ name: 'tile', textures }] }],
  terrain: { ...FLOOR, materials: [{ material: 'tile', where: 1 }] },
});

async function expectQuarters(page: Page, x: number): Promise<void> {
  await look(page, [x + 4, 14, 8], [x + 4, 0, 4]);
  const colours = await coloursAt(page, [
    [x + 2, 0, 2],
    [x + 6, 0, 2],
    [x + 2, 0, 6],
  ]);
  expect(colours.map((colour) => colour.indexOf(Math.max(...colour)))).toEqual([0, 1, 2]);
}

test("a material's image lies the same way 6,000 km out, and a bad one is named", async ({ page }) => {
  await start(page, tiled({ colour: quartersImage(), size: 8 }));
  for (const x of [0, -FAR - 8]) await expectQuarters(page, x);
  await expect(start(page, tiled({ normal: 'missing.png' }))).rejects.toThrow(
    'material "tile": textures.normal is "missing.png", which is missing or is no image',
  );
});

test('on a GPU, things and rock cast shadows, lamps stop at rock, textures are laid, and all outlasts a lost context', async ({
  page,
}) => {
  await openAsGpu(page);
  await start(page, { ...tiled({ colour: quartersImage(), size: 8 }), quality: 'medium', spawn: [FAR + 200, 200, 0] });
  await expectQuarters(page, FAR);

  // The sun is 0.62 m east and 0.12 m north for each metre up.
  const shadeOf = ([x, y, z]: Vec3): Vec3 => [x - 0.62 * y, 0, z + 0.12 * y];
  const casters = [
    [FAR + 3.48, 4, 9.52],
    [FAR + 3.48, 4, 1.52],
    [FAR + 11.48, 4, 1.52],
  ].map(([x, y, z]): Vec3 => [x + 5, y, z + 4]);
  await look(page, [FAR, 16, 22], [FAR + 9, 0, 9]);
  const open = await coloursAt(page, casters.map(shadeOf));
  await laySlabs(page, 'standard', [casters[0]]);
  await page.evaluate(([, body, rock]) => {
    hadal.sim.spawnBody({ shape: 'box', size: [3, 0.5, 3], at: body, density: 1025 });
    hadal.sim.edit({ tool: 'fill', center: rock, radius: 2 });
    hadal.sim.step(1);
  }, casters);
  (await coloursAt(page, casters.map(shadeOf), 4)).forEach((shaded, n) =>
    expect.soft(shaded[0], `caster ${n}`).toBeLessThan(0.7 * open[n][0]),
  );

  await page.evaluate(async () => {
    const { resource, Stage } = await loadDrawingKit();
    resource(hadal.sim.world, Stage).water.sun.intensity = 0;
  });
  await look(page, [FAR + 20, 16, -24], [FAR + 6, 0, -16]);
  const beyond: Vec3[] = [[FAR + 6, 0, -18]];
  const [unlit] = await coloursAt(page, beyond);
  await page.evaluate((x) => hadal.sim.teleport([x + 6, 5, -2]), FAR);
  const [lit] = await coloursAt(page, beyond);
  await page.evaluate(
    (x) => hadal.sim.edit({ tool: 'fill', shape: 'box', center: [x + 6, 3, -9], size: [12, 10, 2] }),
    FAR,
  );
  const [hidden] = await coloursAt(page, beyond);
  expect(lit[0] - unlit[0]).toBeGreaterThan(5);
  expect(hidden[0] - unlit[0]).toBeLessThan(2);

  const grid = Array.from({ length: 25 }, (_, n): Vec3 => [FAR + 2 * (n % 5) + 2, 0, -21 + 2 * Math.floor(n / 5)]);
  const before = await coloursAt(page, grid);
  await page.evaluate(async () => {
    const engine = hadal.scene.getEngine();
    const context = engine.getRenderingCanvas()!.getContext('webgl2')!.getExtension('WEBGL_lose_context')!;
    engine.onContextLostObservable.addOnce(() => setTimeout(() => context.restoreContext()));
    context.loseContext();
    await new Promise((restored) => engine.onContextRestoredObservable.addOnce(restored));
  });
  (await coloursAt(page, grid)).forEach((after, n) => expect(gap(after, before[n])).toBeLessThan(4));
});

test('on a GPU, a shadow follows morph targets and a cut-out outline', async ({ page }) => {
  const body = Buffer.from(await flagGlb());
  await page.route('**/flag.glb', (route) => route.fulfill({ body }));
  await openAsGpu(page);
  await start(page, { terrain: FLOOR, quality: 'medium' }, [
    'flag.glb',
    [
      [-5, 8, 4, 'widen', 0],
      [5, 8, 4, 'widen', 1],
    ],
  ]);
  await page.evaluate(async () => {
    const [{ scene }, kit] = [hadal, await loadDrawingKit()];
    (scene.getLightByName('sun') as DirectionalLight).direction.set(0, -1, -1).normalize();
    function hang(x: number, width: number) {
      const sheet = kit.CreatePlane('sheet', { width, height: 2 }, scene);
      sheet.position.set(x, 8, 10);
      return Object.assign(sheet, { material: new kit.StandardMaterial('sheet', scene) });
    }
    const clearThenSolid = Uint8Array.from({ length: 64 }, (_, at) => (at < 32 ? 0 : 255));
    const diffuseTexture = Object.assign(kit.RawTexture.CreateRGBATexture(clearThenSolid, 16, 1, scene), {
      hasAlpha: true,
    });
    hang(-5, 6).material.diffuseTexture = diffuseTexture;
    const [morphed, wide] = [hang(5, 2), hang(5, 6)];
    morphed.morphTargetManager = new kit.MorphTargetManager(scene);
    morphed.morphTargetManager.addTarget(kit.MorphTarget.FromMesh(wide, 'wide', 1));
    wide.dispose();
  });
  await look(page, [0, 18, -9], [0, 0, 0]);
  // Under the left edge and the middle of each flag; then under both ends of each sheet.
  const points: Vec3[] = [
    ...[-7, -5, 3, 5].map((x): Vec3 => [x, 0, -4]),
    ...[-7, -3, 3, 7].map((x): Vec3 => [x, 0, 2]),
  ];
  await coloursAt(page, []);
  const shaded = (await coloursAt(page, points, 4)).map(brightness);
  await page.evaluate(() => {
    for (const mesh of hadal.scene.meshes) if (['flag', 'sheet'].includes(mesh.name)) mesh.layerMask = 0;
  });
  const open = (await coloursAt(page, points, 4)).map(brightness);
  expect(shaded.map((each, n) => Number(each < 0.85 * open[n]))).toEqual([0, 1, 1, 1, 0, 1, 1, 1]);
});

test("on a GPU, a material's normal map tilts it to the light, and its roughness map dulls it", async ({ page }) => {
  await openAsGpu(page);
  // Tilted 45 degrees to the east and to the north; then level and smooth, and level and rough.
  const normal = quartersImage(['DA80DA', '80DADA', '8080FF', '8080FF']);
  const roughness = quartersImage(['FFFFFF', 'FFFFFF', '404040', 'FFFFFF']);
  await start(page, tiled({ colour: quartersImage(Array(4).fill('707070')), normal, roughness, size: 8 }));
  const quarters = [0, 1, 2, 3].map((n): Vec3 => [2 + 4 * (n & 1), 0, 2 + 2 * (n & 2)]);
  async function underSun(toSun: Vec3, eye: Vec3) {
    await page.evaluate((toSun) => {
      const { direction } = hadal.scene.getLightByName('sun') as DirectionalLight;
      direction.fromArray(toSun).negateInPlace().normalize();
    }, toSun);
    await look(page, eye, [4, 0, 4]);
    const [east, north, smooth, level] = (await coloursAt(page, quarters)).map(brightness);
    return { east, north, smooth, level };
  }

  const fromEast = await underSun([1, 0.5, 0], [4, 16, 8]);
  expect(fromEast.east).toBeGreaterThan(Math.max(fromEast.level, fromEast.north) + 10);
  const fromNorth = await underSun([0, 0.5, -1], [4, 16, 8]);
  expect(fromNorth.north).toBeGreaterThan(Math.max(fromNorth.level, fromNorth.east) + 10);
  expect(Math.abs(fromNorth.smooth - fromNorth.level)).toBeLessThan(8);
  // The sun is mirrored in the smooth quarter.
  const glancing = await underSun([0, 1, -1], [2, 14, 20]);
  expect(glancing.smooth).toBeGreaterThan(glancing.level + 20);
});

test('a software renderer is asked for no anisotropic filtering, which stalls llvmpipe', async ({ page }) => {
  await open(page);
  const levels = await page.evaluateHandle(() => {
    const [TEXTURE_MAX_ANISOTROPY, gl, asked] = [0x84fe, WebGL2RenderingContext.prototype, [1]];
    const { texParameterf } = gl;
    gl.texParameterf = function (target, name, value) {
      if (name === TEXTURE_MAX_ANISOTROPY) asked.push(value);
      texParameterf.call(this, target, name, value);
    };
    return asked;
  });
  await start(page, { terrain: FLOOR, seaLevel: 30, spawn: [0, 9, 0], quality: 'medium' });
  await look(page, [0, 20, 12], [0, 0, 0]);
  await coloursAt(page, [], 2);
  expect(Math.max(...(await levels.jsonValue()))).toBe(1);
});

/** Where the camera is, what it looks at, and where the submarine hangs. */
const VIEWS: Record<string, [Vec3, Vec3, Vec3]> = {
  reef: [
    [0, -22, 6],
    [7, -29, -39],
    [4, -27, -8],
  ],
  surface: [
    [-14, -14, -18],
    [0, 0, -26],
    [4, -27, -8],
  ],
  cave: [
    [-14, -169, -286],
    [0, -163, -308],
    [-10, -168, -293],
  ],
};

test('fixed views look as their references do', async ({ page }) => {
  await openAsGpu(page);
  await start(page, { seed: 7, quality: 'medium', without: [...QUIET.without, 'liquid'] });
  for (const [name, [from, at, submarine]] of Object.entries(VIEWS)) {
    await page.evaluate((submarine) => (hadal.sim.teleport(submarine), hadal.sim.step(2)), submarine);
    await look(page, from, at);
    await coloursAt(page, [], 2);
    // Halving it averages away what two renderers may round differently.
    const picture = await page.evaluate(() => {
      hadal.sim.frame(0);
      const small = Object.assign(document.createElement('canvas'), { width: 96, height: 54 });
      small.getContext('2d')!.drawImage(hadal.scene.getEngine().getRenderingCanvas()!, 0, 0, 96, 54);
      return small.toDataURL().split(',')[1];
    });
    expect
      .soft(Buffer.from(picture, 'base64'))
      .toMatchSnapshot(`${name}.png`, { threshold: 0.06, maxDiffPixelRatio: 0.03 });
  }
});
