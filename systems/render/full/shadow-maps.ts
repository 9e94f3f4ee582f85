// Keeps the three shadow maps fresh, within a few dozen draw calls a frame.
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { along, distance, dot, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { daylightAtHeight } from '../light-depths.js';
import { SHADOW_SPANS, SHADOW_TEXELS, VIEWS } from '../materials/shadows.js';
import type { Water } from '../materials/water.js';
import { createCasters } from './casters.js';
import { createDepthMap, createRockDepthMaterial, viewFrom, type Drawing, type LightView } from './depth-map.js';
import { isBeforeLamp, isUnderSun, lampView, sunView } from './light-views.js';

/** The next map of the rock is drawn behind the one on show, this many chunks a frame. */
const CHUNKS_A_FRAME = 16;
/** Shares of a map's span: how far ahead of the eye it is centred, and how far that may move before it is drawn anew. */
const LEAD = 0.3;
const SLACK = 0.05;
/** With a smaller share of daylight than this the sun's shadows would not show, and things cast the lamps' instead. */
const LEAST_DAYLIGHT = 0.08;
/** Metres that another vehicle may move before its view is drawn out of turn. */
const LAMP_SLACK = 3;

interface RockPicture {
  view: LightView;
  beam: ReadonlyVec3;
  chunks: Mesh[];
}

export function createShadowMaps(water: Water, chunks: ReadonlySet<Mesh>) {
  const { scene, uniforms, shadows, lamps, look } = water;
  const rockDepth = createRockDepthMaterial(scene);
  const casters = createCasters(water, chunks);
  let [front, back] = [0, 1].map(() => createDepthMap('rock shadows', SHADOW_TEXELS.rock, rockDepth));
  const thingMap = createDepthMap('thing shadows', SHADOW_TEXELS.things, rockDepth);
  const lampMap = createDepthMap('lamp shadows', SHADOW_TEXELS.lamps, rockDepth);
  for (const { target } of [thingMap, lampMap]) shadows.castingPasses.add(target.renderPassId);

  let shown: RockPicture | undefined;
  let coming: (RockPicture & { drawn: number }) | undefined;
  let lampViews: LightView[] = [];
  let turn = 0;

  const publish = (place: number, view: LightView) => shadows.views.set(viewFrom(view, water.eye()).m, 16 * place);

  function viewAhead(beam: ReadonlyVec3, map: 'rock' | 'things'): LightView {
    const gaze = scene.activeCamera!.getWorldMatrix().getRow(2)!.toVector3().asArray();
    const middle = along(water.eye(), gaze, (scene.useRightHandedSystem ? -LEAD : LEAD) * SHADOW_SPANS[map]);
    return sunView(middle, beam, SHADOW_SPANS[map], SHADOW_TEXELS[map]);
  }

  function planRock(beam: ReadonlyVec3, onShow: Mesh[]): RenderTargetTexture[] {
    const wanted = viewAhead(beam, 'rock');
    const under = (view: LightView) => onShow.filter((mesh) => isUnderSun(mesh, view, beam, SHADOW_SPANS.rock));
    const moved = shown ? distance(shown.view.origin, wanted.origin) / SHADOW_SPANS.rock : Infinity;
    const differs = (now: Mesh[], then: Mesh[]) =>
      now.length !== then.length || now.some((mesh, n) => mesh !== then[n]);
    // After a jump there is nothing to show meanwhile. A chunk that has gone before its turn leaves a hole.
    const isUrgent = moved > 3 * LEAD;
    if (isUrgent) coming = undefined;
    if (!coming && (moved > SLACK || dot(beam, shown!.beam) < 1 - 1e-9 || differs(under(shown!.view), shown!.chunks)))
      coming = { view: wanted, beam, chunks: under(wanted), drawn: 0 };
    if (!coming) return [];

    const from = coming.drawn;
    coming.drawn += isUrgent ? Infinity : CHUNKS_A_FRAME;
    const isLast = coming.drawn >= coming.chunks.length;
    const planned = new Set(coming.chunks);
    const late = isLast
      ? under(coming.view)
          .filter((mesh) => !planned.has(mesh))
          .slice(0, CHUNKS_A_FRAME)
      : [];
    const target = back.plan([
      { view: coming.view, chunks: [...coming.chunks.slice(from, coming.drawn), ...late], clears: from === 0 },
    ]);
    if (isLast) [front, back, shown, coming] = [back, front, coming, undefined];
    return [target];
  }

  function planSun(onShow: Mesh[]): RenderTargetTexture[] {
    const beam = uniforms.sunDirection.negate().asArray();
    const rock = planRock(beam, onShow);
    const view = viewAhead(beam, 'things');
    publish(VIEWS.rock, shown!.view);
    publish(VIEWS.things, view);
    publish(VIEWS.casting, view);
    shadows.textures.rockShadows.picture = front.depths;
    shadows.textures.thingShadows.picture = thingMap.depths;
    const things = casters.choose(thingMap.target.renderPassId, (mesh) =>
      isUnderSun(mesh, view, beam, SHADOW_SPANS.things),
    );
    return [...rock, thingMap.plan([{ view, chunks: [], clears: true }], things)];
  }

  /** The nearest vehicle's view is drawn each frame, and last. The others take turns. */
  function planLamps(onShow: Mesh[], withThings: boolean): RenderTargetTexture[] {
    const lit = lamps.slice(0, uniforms.haze.z);
    if (lit.length === 0) return [];
    turn++;
    const side = SHADOW_TEXELS.lamps / 2;
    const drawings = lit.flatMap(({ position, direction, angle }, n): Drawing[] => {
      const [place, beam] = [position.asArray(), direction.asArray()];
      const isDue = n === 0 || n === 1 + (turn % (lit.length - 1));
      if (!isDue && lampViews[n] && distance(lampViews[n].origin, place) < LAMP_SLACK) return [];
      const view = (lampViews[n] = lampView(place, beam, angle, n));
      const square = [side * (n & 1), side * (n >> 1), side] as const;
      return [{ view, chunks: onShow.filter((mesh) => isBeforeLamp(mesh, view, beam, angle)), clears: true, square }];
    });
    lit.forEach((_, n) => publish(VIEWS.lamps + n, lampViews[n]));
    shadows.textures.lampShadows.picture = lampMap.depths;
    if (!withThings) return [lampMap.plan(drawings.reverse())];
    publish(VIEWS.casting, lampViews[0]);
    const [{ direction, angle }] = lit;
    const things = casters.choose(lampMap.target.renderPassId, (mesh) =>
      isBeforeLamp(mesh, lampViews[0], direction.asArray(), angle),
    );
    return [lampMap.plan(drawings.reverse(), things)];
  }

  /** The render targets that this frame must draw before its picture. */
  function plan(hasSunShadows: boolean): RenderTargetTexture[] {
    if (!rockDepth.isReady()) return [];
    const onShow = [...chunks].filter((mesh) => mesh.isVisible && mesh.isEnabled(false));
    const isSunny = hasSunShadows && daylightAtHeight(look, water.eye()[1]) >= LEAST_DAYLIGHT;
    if (!isSunny) shown = undefined;
    uniforms.shadowsDrawn.set(Number(isSunny), Number(isSunny), 1);
    return [...(isSunny ? planSun(onShow) : []), ...planLamps(onShow, hasSunShadows && !isSunny)];
  }

  function forget(): void {
    [shown, lampViews] = [undefined, []];
    uniforms.shadowsDrawn.setAll(0);
  }

  function dispose(): void {
    forget();
    for (const slot of Object.values(shadows.textures)) slot.picture = undefined;
    for (const { target } of [front, back, thingMap, lampMap]) target.dispose();
    rockDepth.dispose();
    casters.dispose();
  }

  return { plan, forget, isReady: () => rockDepth.isReady(), dispose };
}
