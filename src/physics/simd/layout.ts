// The records that the solver's kernel shares with its caller, counted in doubles. This file is TypeScript as well.

// A body: its velocity and spin, and then these. The first body is the rock, which has only zeros.
export const INVERSE_MASS = 6;
/** In the world's frame: xx, yy, zz, xy, xz and yz. */
export const INVERSE_INERTIA = 7;
export const CENTER = 13;
/** The velocity and spin by which it is to move, which include the mending of overlaps; and its inverse mass for that. */
export const PATH = 16;
export const BODY_LENGTH = 24;

// A touch, which is two things and their contacts. Those follow it, each as in a ContactList.
/** Where each body is, from the rock. */
export const FIRST = 0;
export const SECOND = 1;
export const CONTACTS = 2;
export const FRICTION = 3;
export const BOUNCE = 4;
/** Results: all that its contacts bore; the speed at which one was struck hardest, or 0; and which that was. */
export const IMPULSE = 5;
export const IMPACT = 6;
export const HARDEST = 7;
export const TOUCH_LENGTH = 8;

/** A contact: its point, its unit normal toward the first of the two things, and the gap between them. */
export const CONTACT_LENGTH = 7;
/** The kernel's working space for each. */
export const ROW_LENGTH = 22;
