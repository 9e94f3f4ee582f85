// The vector kernels of marching squares, in AssemblyScript. The files of src/squares drive them.
export { narrowDoubles, widenShorts } from '../../meshing/simd/samples';
export { countCorners, writeCases } from './cases';
export { fillBlock, fillCells } from './fill';
export { linkCells } from './link';
export { tracePaths } from './trace';
