import { expect, test } from 'vitest';
import { gameWithoutScreen } from './game-without-screen.js';

test('the scene holds exactly the meshes of the simulation, after digging and after leaving', async () => {
  const { sim, stage } = gameWithoutScreen({ terrain: 'hills', viewDistance: 48 });
  async function expectSameTriangles(): Promise<void> {
    const indices = (await sim.meshes()).reduce((sum, mesh) => sum + mesh.indices.length, 0);
    const chunks = stage.scene.meshes.filter(({ material }) => material === stage.rock.material);
    expect(indices).toBeGreaterThan(0);
    expect(chunks.every((chunk) => chunk.isEnabled())).toBe(true);
    expect(chunks.reduce((sum, chunk) => sum + chunk.getTotalIndices(), 0)).toBe(indices);
  }
  await expectSameTriangles();
  sim.edit({ tool: 'carve', center: [0, 0, 0], radius: 20 });
  sim.step(1);
  await expectSameTriangles();
  sim.teleport([6e6, 20, -6e6]);
  sim.step(1);
  await expectSameTriangles();
});
