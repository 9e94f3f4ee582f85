// The brushes' vector kernels, in AssemblyScript. src/edits/brush.ts drives them.
export * from './compare';
export { labelCells, listChangedCells } from './cells';
export { measureFullness } from './fullness';
export { distanceToShape, setShape, turnShape } from './shape';
export { setPlane, setMottling, setScale, setTool } from './tools';
export * from './walks';
export { setLabel } from './paint';
