// Light and fog at the vertices, for lean shaders. A software renderer pays for every operation on every pixel, taken
// or not, and shades at least four pixels for a triangle however small. The same functions run, only earlier.

const VARYINGS = /* glsl */ `
varying vec3 vertexLight;
varying vec4 vertexFog; // what the fog shows of itself, and the share of the thing that is left`;

export const PER_VERTEX_GLSL = {
  around: (vertex: string) => /* glsl */ `
#ifdef FOG_PER_VERTEX
${VARYINGS}
#define main placeVertex
#endif
${vertex}
#ifdef FOG_PER_VERTEX
#undef main
void main() {
  placeVertex();
  vec3 normal = safeNormalize(smoothNormal);
  // It is the side toward the eye that shows, and thin leaves pass some of the light from above.
  normal = safeNormalize(faceforward(normal, point, normal) + vec3(0.0, 0.3, 0.0));
  vertexLight = lightAt(point, normal) * absorbedOver(length(point));
  vertexFog = veilAt(point);
}
#endif`,

  fragment: /* glsl */ `
#ifdef FOG_PER_VERTEX
${VARYINGS}

vec4 seenFromVertices(vec3 light) {
  return vec4(withContrast(vertexFog.rgb + vertexFog.a * toneMapped(light)), 1.0);
}
#define lightAt(point, normal) vertexLight
#define litAt(point, normal, roughness) Lit(vertexLight, vec3(0.0))
#define fillAt(point, normal) 0.14
#define shaded(albedo, roughness, point, normal) ((albedo) * (vertexLight + 0.14))
#define seenThroughWater(light, point) seenFromVertices(light)
#define seenGlowing(light, emission, point) seenFromVertices((light) + (emission))
#endif`,
};
