import { Streaming } from '../../../components/streaming.js';
import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import { Fog } from '../../../systems/render/fog.js';
import { Effects } from '../../../systems/render/effects.js';
import { adapt, frameRate, startAdapting } from './adapt.js';
import { LEVELS, PRESET_LEVELS, type Quality, type QualityLevel } from './levels.js';

const READING_SECONDS = 1;

/** What the player has asked for. The control follows it at the next frame. */
export const ChosenQuality = defineResource({
  name: 'chosenQuality',
  saved: false,
  create: (): { quality: Quality } => ({ quality: 'auto' }),
});

export interface QualitySettings {
  quality: Quality;
  isSoftware: boolean;
  /** Distances given here hold at every quality. */
  viewDistance?: number;
  detailDistance?: number;
  onQualityChange?: (quality: Quality) => void;
}

/** The level that a quality stands for. `auto` is at its start unless `adapted` says otherwise. */
export function levelOf(settings: QualitySettings, adapted = startAdapting(settings.isSoftware).level): QualityLevel {
  const { quality, isSoftware } = settings;
  const level = LEVELS[quality === 'auto' ? adapted : quality === 'low' && isSoftware ? 0 : PRESET_LEVELS[quality]];
  const { viewDistance = level.viewDistance, detailDistance = level.detailDistance } = settings;
  return { ...level, viewDistance, detailDistance };
}

/** Whether the simpler shaders are used. */
export const isLean = ({ quality, isSoftware }: QualitySettings): boolean =>
  isSoftware && (quality === 'auto' || quality === 'low');

/** Keeps a world at the chosen quality. Call what it returns before each frame, with the real seconds since the last. */
export function controlQuality(world: World, settings: QualitySettings, limitPixels: (megapixels: number) => void) {
  const [chosen, streaming, fog] = [resource(world, ChosenQuality), resource(world, Streaming), resource(world, Fog)];
  let quality = (chosen.quality = settings.quality);
  let adaptation = startAdapting(settings.isSoftware);
  let frames: number[] = [];
  let elapsed = 0;
  /** Its distances wait for the fog, which must be inside them before chunks are dropped. */
  let coming: QualityLevel | undefined;

  function changeLevel(): void {
    coming = levelOf({ ...settings, quality }, adaptation.level);
    limitPixels(coming.megapixels);
    const effects = resource(world, Effects);
    effects.hasFades = effects.hasSunEffects = coming.fades;
    effects.isLean = isLean({ ...settings, quality });
    if (settings.viewDistance === undefined) fog.comingDistance = coming.viewDistance;
  }

  function measure(seconds: number): void {
    frames.push(seconds);
    if ((elapsed += seconds) < READING_SECONDS) return;
    const { level } = adaptation;
    adaptation = adapt(adaptation, frameRate(frames));
    [frames, elapsed] = [[], 0];
    if (adaptation.level !== level) changeLevel();
  }

  changeLevel();
  return (seconds: number): void => {
    if (chosen.quality !== quality) {
      quality = chosen.quality;
      adaptation = startAdapting(settings.isSoftware);
      changeLevel();
      settings.onQualityChange?.(quality);
    }
    if (quality === 'auto' && seconds > 0) measure(seconds);
    if (!coming || fog.visibility > fog.comingDistance) return;
    if (settings.viewDistance === undefined) streaming.viewDistance = coming.viewDistance;
    if (settings.detailDistance === undefined) streaming.detailDistance = coming.detailDistance;
    fog.comingDistance = Infinity;
    coming = undefined;
  };
}
