/** Whether a WebGL renderer, by its name, draws on the CPU. */
export const isSoftwareRenderer = (name: string): boolean => /swiftshader|llvmpipe|softpipe|basic render/i.test(name);
