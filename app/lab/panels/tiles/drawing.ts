import { checkMapSize, type TileMap, type TileMapLayer } from '../../../../src/tiles/files/tile-map.js';

export function mapOf(grid: { width: number; height: number; tiles?: ArrayLike<number> }): TileMap {
  const { width, height, tiles = new Int32Array(width * height) } = grid;
  checkMapSize('the new map', width, height);
  const layer = { name: 'tiles', visible: true, tiles: Int32Array.from(tiles), flips: new Uint8Array(tiles.length) };
  return { format: 'rows', width, height, origin: [0, 0], layers: [layer] };
}

/** Swaps the drawing with what it was before, so calling it again redoes. */
type Swap = () => void;

/** The map being edited, and its history. */
export class Drawing {
  layerIndex = 0;
  private readonly done: Swap[][] = [];
  private undone: Swap[][] = [];
  private isInStroke = false;

  constructor(public map: TileMap) {}

  get layer(): TileMapLayer {
    return this.map.layers[this.layerIndex];
  }

  /** Paints until `endStroke` are undone together. Says whether the cell changed. */
  paint(x: number, y: number, tile: number, flip: number): boolean {
    const { width, height } = this.map;
    const { tiles, flips } = this.layer;
    const at = x + y * width;
    if (x < 0 || y < 0 || x >= width || y >= height || (tiles[at] === tile && flips[at] === flip)) return false;
    this.apply(() => ([tiles[at], tile, flips[at], flip] = [tile, tiles[at], flip, flips[at]]));
    return true;
  }

  endStroke(): void {
    this.isInStroke = false;
  }

  replace(map: TileMap): void {
    let layerIndex = 0;
    this.endStroke();
    this.apply(() => ([this.map, map, this.layerIndex, layerIndex] = [map, this.map, layerIndex, this.layerIndex]));
    this.endStroke();
  }

  undo(): void {
    this.rewind(this.done, this.undone);
  }

  redo(): void {
    this.rewind(this.undone, this.done);
  }

  rows(): number[][] {
    const { width, height } = this.map;
    return Array.from({ length: height }, (_, y) => [...this.layer.tiles.subarray(y * width, (y + 1) * width)]);
  }

  private apply(swap: Swap): void {
    if (!this.isInStroke) this.done.push([]);
    this.isInStroke = true;
    this.undone = [];
    this.done.at(-1)!.push(swap);
    swap();
  }

  private rewind(from: Swap[][], to: Swap[][]): void {
    this.endStroke();
    const stroke = from.pop()?.reverse();
    stroke?.forEach((swap) => swap());
    if (stroke) to.push(stroke);
  }
}
