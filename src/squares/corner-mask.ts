/** The bits of a square's corners. With rows running upward, "bottom" is the lower row. */
export const BOTTOM_LEFT = 1;
export const BOTTOM_RIGHT = 2;
export const TOP_RIGHT = 4;
export const TOP_LEFT = 8;

/** Which of the 16 cases a square is. Marching squares, dual-grid tiles and buildings all start here. */
export const cornerMask = (bottomLeft: boolean, bottomRight: boolean, topRight: boolean, topLeft: boolean): number =>
  +bottomLeft | (+bottomRight << 1) | (+topRight << 2) | (+topLeft << 3);
