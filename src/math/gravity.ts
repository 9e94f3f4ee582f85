/** Metres a second squared. */
export const GRAVITY = 9.8;
