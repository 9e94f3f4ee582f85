// The mesher's vector kernels, in AssemblyScript. src/meshing/cubes drives them.
export { listCells, markStarts } from './cells';
export { narrowDoubles, packSigns, widenShorts } from './samples';
export { meshCells } from './triangles';
