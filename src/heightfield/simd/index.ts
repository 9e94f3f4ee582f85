// The vector kernels of heightfields, in AssemblyScript. noise-rows.ts and fit.ts drive them.
export * from './fit';
export * from './rows';
