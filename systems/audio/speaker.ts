import { Clock } from '../../components/clock.js';
import { defineResource, resource, type World } from '../../src/ecs/index.js';

/** Builds Web Audio nodes that start at `context.currentTime`, end at `output` and stop by themselves. */
export type Sound = (context: BaseAudioContext, output: AudioNode) => void;

/** What the lasting sounds follow. All are 0..1. */
export interface SoundLevels {
  /** How hard the motors are asked to work. */
  effort: number;
  /** Of the top speed. */
  speed: number;
  /** Whether the drill turns, and whether it is in rock. */
  drilling: number;
  cutting: number;
  /** 0 at the surface, 1 in the trench. */
  depth: number;
}

export interface Soundscape {
  readonly context: BaseAudioContext;
  /** Ahead of the volume control. */
  readonly output: AudioNode;
  follow(levels: SoundLevels, volume: number): void;
  ping(): void;
  /** `speed` is the metres a second that were lost. */
  bump(speed: number): void;
}

/** There is no soundscape until the player's first gesture, since browsers allow no sound before it. */
export const Speaker = defineResource({
  name: 'speaker',
  saved: false,
  create: (): { soundscape?: Soundscape; motors?: Omit<SoundLevels, 'depth'> } => ({}),
});

/** The soundscape, if it can be heard now. What is played into a suspended context would all sound on resuming. */
export function audibleSoundscape(world: World): Soundscape | undefined {
  const { soundscape } = resource(world, Speaker);
  return soundscape?.context.state === 'running' && !resource(world, Clock).isPaused ? soundscape : undefined;
}

/** Plays a sound at the player's volume, from a frame system, key or tool. It is dropped while the game is silent. */
export function playSound(world: World, sound: Sound): void {
  const soundscape = audibleSoundscape(world);
  if (soundscape) sound(soundscape.context, soundscape.output);
}
