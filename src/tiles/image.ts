/** Four bytes a pixel, red to alpha and not premultiplied, in rows from the top. */
export interface TileImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export const MAX_TEXTURE_SIDE = 2048;

export type Rgba = ArrayLike<number>;

export const CLEAR: Rgba = [0, 0, 0, 0];

export function paintImage(width: number, height: number, colourAt: (x: number, y: number) => Rgba): TileImage {
  const data = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data.set(colourAt(x, y), (x + y * width) * 4);
  return { width, height, data };
}

export function pixelAt({ width, data }: TileImage, x: number, y: number): Rgba {
  const at = (x + y * width) * 4;
  return data.subarray(at, at + 4);
}

/** A quarter turn anticlockwise. */
export const turnImage = (image: TileImage): TileImage =>
  paintImage(image.height, image.width, (x, y) => pixelAt(image, image.width - 1 - y, x));

/** The square tiles of a sheet, `size` pixels a side, in reading order. */
export function cutSheet(sheet: TileImage, size: number): TileImage[] {
  const [columns, rows] = [Math.floor(sheet.width / size), Math.floor(sheet.height / size)];
  return Array.from({ length: columns * rows }, (_, index) => {
    const [left, top] = [(index % columns) * size, Math.floor(index / columns) * size];
    return paintImage(size, size, (x, y) => pixelAt(sheet, left + x, top + y));
  });
}

/** Lays tiles out in reading order, each stretched to `size` pixels a side. A missing one leaves its place clear. */
export function joinSheet(tiles: readonly (TileImage | undefined)[], columns: number, size: number): TileImage {
  return paintImage(columns * size, Math.max(1, Math.ceil(tiles.length / columns)) * size, (x, y) => {
    const tile = tiles[Math.floor(x / size) + Math.floor(y / size) * columns];
    if (!tile) return CLEAR;
    return pixelAt(tile, Math.floor(((x % size) * tile.width) / size), Math.floor(((y % size) * tile.height) / size));
  });
}
