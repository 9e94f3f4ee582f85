/** What fish, plants, models and particles cost a frame, on an engine that draws nothing; and Babylon's particles. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { NullEngine, NullEngineOptions } from '@babylonjs/core/Engines/nullEngine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { build } from 'vite';
import { withView } from '../../app/game/view-plugins.js';
import {
  createSimulation,
  defineComponent,
  resource,
  spawn,
  Transform,
  type SimulationOptions,
} from '../../app/index.js';
import { showFish } from '../../systems/life/view/show-fish.js';
import { showPlants } from '../../systems/life/view/show-plants.js';
import { defineParticles, defineVisual, emitParticles, Stage } from '../../systems/public-view.js';
import { Effects } from '../../systems/render/effects.js';
import { showParticles } from '../../systems/render/particles/show-particles.js';
import { showVisuals } from '../../systems/render/show-visuals.js';
import { race, report } from '../harness.js';

Logger.LogLevels = Logger.ErrorLogLevel;
const openWater = { terrain: () => -1, spawn: [0, 0, 0] } satisfies SimulationOptions;

function open(options: SimulationOptions, renderHeight = 1080) {
  const size = { renderWidth: Math.round((16 * renderHeight) / 9), renderHeight };
  const engine = new NullEngine({ ...new NullEngineOptions(), ...size, useHighPrecisionMatrix: true });
  const sim = createSimulation({ viewDistance: 512, ...options, ...withView(options, { engine }) });
  return { sim, world: sim.world, scene: resource(sim.world, Stage).scene };
}

for (const [name, isLean, height, viewDistance, detailDistance] of [
  ['low, without a GPU', true, 259, 96, 24],
  ['high, at 1080p', false, 1080, 512, 48],
] as const) {
  const { sim, world, scene } = open({ seed: 7, viewDistance, detailDistance }, height);
  resource(world, Effects).isLean = isLean;
  sim.step(256);
  sim.frame(0);
  await sim.meshes();
  sim.frame(0);
  const trianglesOf = (meshes: Mesh[]) =>
    meshes.reduce(
      (sum, mesh) => sum + (+mesh.isVisible * (mesh.forcedInstanceCount || 1) * mesh.getTotalIndices()) / 3,
      0,
    );
  const life = (scene.meshes as Mesh[]).filter((mesh) => mesh.isVerticesDataPresent('paint'));
  const hull = scene.getMeshByName('submarine') as Mesh;
  report({ name: `reef, ${name}: fish and plants`, value: trianglesOf(life), unit: 'triangles' });
  report({ name: '  submarine', value: trianglesOf([hull, ...hull.getChildMeshes<Mesh>()]), unit: 'triangles' });
  const times = await race({ fish: () => showFish.run(world), plants: () => showPlants.run(world) }, { calls: 20 });
  report({ name: '  listing the fish', value: times.fish, unit: 'ms' });
  report({ name: '  listing the plants', value: times.plants, unit: 'ms' });
  await sim.dispose();
}

const Eel = defineComponent({ name: 'eel', fields: {}, requires: [Transform] });
const model = `data:model/gltf-binary;base64,${readFileSync(new URL('../../examples/eel/eel.glb', import.meta.url), 'base64')}`;
for (const count of [1, 300, 3000]) {
  const plugins = [{ name: 'eels', components: [Eel], view: { visuals: [defineVisual({ component: Eel, model })] } }];
  const { sim, world, scene } = open({ ...openWater, viewDistance: 128, plugins });
  for (let n = 0; n < count; n++) spawn(world, Eel, [Transform, { x: (n % 30) - 15, y: -(n % 7), z: -20 - (n % 89) }]);
  sim.frame(0);
  await sim.meshes();
  while (scene.getWaitingItemsCount() > 0) await new Promise((done) => setTimeout(done, 10));
  sim.frame(0);
  const { frame } = await race({ frame: () => (world.tick++, showVisuals.run(world)) }, { calls: 10 });
  const parts = (scene.meshes as Mesh[]).filter((mesh) => mesh.hasThinInstances);
  const detail = `${parts.length} draw calls, ${parts[0].thinInstanceCount} in sight`;
  report({ name: `${count} animated eels, a frame`, value: frame, unit: 'ms', detail });
  await sim.dispose();
}

for (const count of [200, 10_000]) {
  const { sim, world, scene } = open(openWater);
  const kind = defineParticles({ name: 'ours', look: 'bubble', seconds: [600, 600], rise: 1, most: count });
  emitParticles(world, kind, { at: [0, 0, -9], count });
  const theirs = new ParticleSystem('theirs', count, scene);
  const particleTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  Object.assign(theirs, { emitter: Vector3.Zero(), particleTexture, minLifeTime: 1e9, maxLifeTime: 1e9 });
  Object.assign(theirs, { manualEmitCount: count, isReady: () => true }).addDragGradient(0, 0.1);
  theirs.start();
  const animate = () => ((scene.getFrameId = () => Math.random()), theirs.animate());
  const { ours, babylon } = await race({ ours: () => showParticles.run(world), babylon: animate }, { calls: 20 });
  report({ name: `${count} particles, a frame`, value: ours, unit: 'ms' });
  report({
    name: "  Babylon's ParticleSystem",
    value: babylon,
    unit: 'ms',
    detail: `${theirs.getActiveCount()} alive`,
  });
  await sim.dispose();
}

/** Gzipped kilobytes of the entry of a bundle of these parts of Babylon. */
async function bundledSize(...paths: string[]): Promise<number> {
  const load = (id: string) =>
    id === '\0entry' ? paths.map((path) => `export * from '@babylonjs/core/${path}.js';`).join('') : undefined;
  const resolveId = (id: string) => (id === 'entry' ? '\0entry' : undefined);
  const rolldownOptions = { input: 'entry', preserveEntrySignatures: 'strict' } as const;
  const built = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [{ name: 'entry', resolveId, load }],
    build: { write: false, rolldownOptions },
  });
  const chunks = [built]
    .flat()
    .flatMap((each) => ('output' in each ? each.output : []))
    .filter((each) => each.type === 'chunk');
  const atStart = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of atStart) for (const each of chunks) if (imports.includes(each.fileName)) atStart.add(each);
  return gzipSync([...atStart].map(({ code }) => code).join('')).length / 1000;
}

const base = ['Engines/engine', 'scene', 'Meshes/mesh', 'Materials/shaderMaterial', 'Materials/Textures/rawTexture'];
const value = (await bundledSize(...base, 'Particles/particleSystem')) - (await bundledSize(...base));
report({ name: "Babylon's ParticleSystem adds to the download", value, unit: 'kB' });
