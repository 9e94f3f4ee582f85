// The mesher's vector kernels, in AssemblyScript. The files of src/meshing drive them.
// The hottest loops test at the bottom, because V8 otherwise works out their constants afresh on every turn.
export { closeBrackets, findMiddles, halveBrackets, openBrackets } from './brackets';
export { listCells, markStarts } from './cells';
export { narrowDoubles, packSigns, widenAndPackShorts, widenShorts } from './samples';
export { findCreases, keepInside, packVertices, renumber, snapPositions, sumFaceNormals } from './surface';
export { meshCells } from './triangles';
