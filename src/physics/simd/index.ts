// The vector kernel of rigid bodies, in AssemblyScript. bodies/solver.ts drives it.
export { prepare, solve } from './solver';
