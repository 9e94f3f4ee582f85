// Uses what is loaded late too: the model exporter, and the PNG decoder with its WebAssembly.
import { createSimulation } from 'hadal';
import { startGame } from 'hadal/game';
import { readTexture } from 'hadal/kernels';

async function main() {
  const png = await (await fetch('../texture.png')).arrayBuffer();
  const { width } = await readTexture(new Uint8Array(png), 'texture.png');
  const flat = createSimulation({ terrain: { density: { type: 'plane', height: 0.5 } } });
  const model = await flat.exportGlb({ min: [0, -8, 0], max: [8, 8, 8] });
  const magic = new TextDecoder().decode(model.subarray(0, 4));
  if (width !== 2 || magic !== 'glTF') throw new Error(`the texture is ${width} wide, and the model begins ${magic}`);
  window.game = await startGame(document.querySelector('main'), { terrain: 'hills', viewDistance: 48, workers: 1 });
}

main();
