// The mesher's vector kernels, in AssemblyScript. The files of src/meshing drive them.
export { closeBrackets, findMiddles, halveBrackets, openBrackets } from './brackets';
export { listCells, markStarts } from './cells';
export { narrowDoubles, packSigns, widenShorts } from './samples';
export { findCreases, keepInside, packVertices, renumber, snapPositions, sumFaceNormals } from './surface';
export { meshCells } from './triangles';
