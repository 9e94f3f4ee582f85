/**
 * GLSL leaves these functions undefined at or below zero, where GPUs give NaN, and a pixel then shows as a speck.
 * Shaders call only the forms here, which have a value everywhere.
 */
export const SAFE_MATH_GLSL = /* glsl */ `
const float TINY = 1e-30;

float safeSqrt(float value) { return sqrt(max(value, 0.0)); }
vec2 safeSqrt(vec2 value) { return sqrt(max(value, 0.0)); }
vec3 safeSqrt(vec3 value) { return sqrt(max(value, 0.0)); }
float safeInverseSqrt(float value) { return inversesqrt(max(value, TINY)); }
float safeLog2(float value) { return log2(max(value, TINY)); }

/** The exponent must be above zero. */
float safePow(float base, float exponent) { return pow(max(base, 0.0), exponent); }

/** A vector of no length stays so. */
vec2 safeNormalize(vec2 vector) { return vector * safeInverseSqrt(dot(vector, vector)); }
vec3 safeNormalize(vec3 vector) { return vector * safeInverseSqrt(dot(vector, vector)); }

/** The sine of an angle in whole turns. A GPU's own sine loses precision as its angle grows. */
float sinTurns(float turns) { return sin(6.2831853 * fract(turns)); }
vec2 sinTurns(vec2 turns) { return sin(6.2831853 * fract(turns)); }
vec3 sinTurns(vec3 turns) { return sin(6.2831853 * fract(turns)); }

/** From 0 to 1, fixed for a pixel and unlike its neighbours': interleaved gradient noise. */
float pixelNoise(vec2 pixel) { return fract(52.9829 * fract(dot(pixel, vec2(0.06711, 0.00584)))); }

/** GLSL leaves smoothstep undefined when its ends are swapped. */
float fadeOut(float low, float high, float value) { return 1.0 - smoothstep(low, high, value); }
`;
