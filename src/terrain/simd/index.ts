// The terrain's vector kernels, in AssemblyScript. src/terrain/evaluate drives them.
export * from './arithmetic';
export * from './lattice';
export * from './octaves';
export * from './samples';
export * from './selection';
export * from './windows';
