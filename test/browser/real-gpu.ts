import type { Page } from '@playwright/test';

declare global {
  /** The sources of each program that the page has linked, in order. */
  const linkedPrograms: string[];
}

/** A regular expression to replace in every fragment shader that matches it. */
type ShaderEdit = [find: string, replacement: string];

/** Keeps `linkedPrograms`. */
export async function countLinks(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const { linkProgram } = gl;
    Object.assign(window, { linkedPrograms: [] });
    gl.linkProgram = function (program) {
      const sources = this.getAttachedShaders(program)!.map((shader) => this.getShaderSource(shader));
      linkedPrograms.push(sources.join());
      linkProgram.call(this, program);
    };
  });
}

function disguise(edits: ShaderEdit[]): void {
  const UNMASKED_RENDERER = 0x9246;
  const gl = WebGL2RenderingContext.prototype;
  const { getParameter, shaderSource } = gl;
  gl.getParameter = function (name) {
    return name === UNMASKED_RENDERER ? 'ANGLE (NVIDIA GeForce RTX 3060)' : getParameter.call(this, name);
  };
  gl.shaderSource = function (shader, source) {
    if (this.getShaderParameter(shader, this.SHADER_TYPE) === this.FRAGMENT_SHADER)
      for (const [find, replacement] of edits) source = source.replace(new RegExp(find), replacement);
    shaderSource.call(this, shader, source);
  };
}

/** Gives the software renderer a GPU's name, so that the game antialiases and uses its full shaders. */
export async function imitateGpu(page: Page, edits: ShaderEdit[] = []): Promise<void> {
  await page.addInitScript(disguise, edits);
}

/** The same, for the games that an open page has yet to start. */
export const imitateGpuFromNow = (page: Page): Promise<void> => page.evaluate(disguise, []);

const overloads = (write: (type: string) => string) => ['float', 'vec2', 'vec3', 'vec4'].map(write).join('\n');

// `min`, `max` and `clamp` are watched because they can hide a NaN here and pass it on elsewhere.
const CHECKS = /* glsl */ `
bool isUndefined = false;
${overloads(
  (type) => `
${type} finite(${type} x) { float sum = dot(x, ${type}(0.25)); if (isnan(sum) || isinf(sum)) isUndefined = true; return x; }
${type} notNegative(${type} x) { if (finite(x) != abs(x)) isUndefined = true; return x; }
${type} notZero(${type} x) { if (finite(x) == ${type}(0.0)) isUndefined = true; return x; }`,
)}
#define sqrt(x) sqrt(notNegative(x))
#define pow(x, y) pow(notNegative(x), y)
#define inversesqrt(x) inversesqrt(notZero(notNegative(x)))
#define log2(x) log2(notZero(notNegative(x)))
#define normalize(x) normalize(notZero(x))
#define min(x, y) min(finite(x), y)
#define max(x, y) max(finite(x), y)
#define clamp(x, low, high) clamp(finite(x), low, high)
`;

/** Makes the game's materials draw white where GLSL leaves a result undefined, and black elsewhere. */
export const SHOW_UNDEFINED: ShaderEdit[] = [
  [
    '(const bool HAS_SURFACE[^]*)void main\\(\\)([^]*)$',
    `${CHECKS}$1void shade()$2
    void main() {
      shade();
      finite(glFragColor);
      glFragColor = vec4(isUndefined);
    }`,
  ],
];
