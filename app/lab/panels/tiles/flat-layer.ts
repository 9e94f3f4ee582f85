import { computed, signal } from '@preact/signals';
import { messageOf } from '../../../../src/validation/parse.js';
import { createTileLayer, type TileLayer } from '../../../../systems/render/flat/tile-layer.js';
import type { View } from '../../viewport.js';
import { ART_COUNT, artOf, BRUSHES, textureOf } from './palette.js';
import { look, shownMap, work } from './state.js';

/** Why there is no picture, as when a texture is too large for this GPU. */
export const drawingFault = signal('');

/** Beyond this many changed tiles, one upload of the whole grid is quicker. */
const MOST_SINGLE_UPLOADS = 256;

const style = computed(() => look.value.view);
const hasShadows = computed(() => look.value.shadows);
const textures = computed(() => work.value.textures);

/** The arts that a layer needs, in order. Each takes as much of its sheet as the largest does. */
function artsIn(tiles: Int32Array): number[] {
  const isUsed = new Uint8Array(ART_COUNT).fill(1, 0, BRUSHES.length);
  for (const tile of tiles) isUsed[artOf(tile)] = 1;
  return [...isUsed.keys()].filter((art) => isUsed[art]);
}

/** Keeps a picture of the shown layer in the scene. */
export function showFlatLayer({ scene, watch }: View): () => void {
  let drawn: { layer: TileLayer; basis: unknown[]; tiles: Int32Array; flips: Uint8Array } | undefined;

  function draw(): void {
    const { width, height, layers, planLayer } = shownMap.value;
    const { tiles, flips } = layers[planLayer];
    const [isOutline, dualGrid, shadows] = [style.value === 'dual-grid', style.value !== 'plain', hasShadows.value];
    const arts = isOutline ? [0, 1] : artsIn(tiles);
    const slots = new Uint8Array(ART_COUNT);
    arts.forEach((art, slot) => (slots[art] = slot));
    const slotOf = (tile: number) => (isOutline ? +(tile > 0) : slots[artOf(tile)]);

    const basis = [width, height, style.value, shadows, textures.value, arts.join()];
    if (drawn?.basis.every((part, at) => part === basis[at])) {
      const changed = [];
      for (let at = 0; at < tiles.length && changed.length <= MOST_SINGLE_UPLOADS; at++) {
        if (tiles[at] !== drawn.tiles[at] || flips[at] !== drawn.flips[at]) changed.push(at);
      }
      if (changed.length > MOST_SINGLE_UPLOADS) drawn.layer.setAll(tiles.map(slotOf), flips);
      else for (const at of changed) drawn.layer.set(at % width, Math.floor(at / width), slotOf(tiles[at]), flips[at]);
      drawn = { ...drawn, tiles, flips };
      return;
    }
    drawn?.layer.dispose();
    drawn = undefined;
    // A lone atlas brings its own background.
    const images = arts.map((art) =>
      isOutline && art === 0 ? undefined : textureOf(textures.value, dualGrid ? 'atlases' : 'pictures', art),
    );
    const options = { width, height, tiles: tiles.map(slotOf), flips, textures: images, dualGrid, shadows };
    drawn = { layer: createTileLayer(scene, options), basis, tiles, flips };
  }

  watch(() => {
    try {
      draw();
      drawingFault.value = '';
    } catch (error) {
      drawingFault.value = `This map and its textures are too large to draw here (${messageOf(error)}).`;
    }
  });
  return () => (drawingFault.value = '');
}
