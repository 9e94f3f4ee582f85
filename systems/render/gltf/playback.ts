import { clamp } from '../../../src/math/vector.js';
import type { Clip, Pose } from './rig.js';

/** Seconds over which one clip gives way to the next. */
const FADE_SECONDS = 0.25;

interface Track {
  readonly clip: Clip;
  seconds: number;
  speed: number;
  loop: boolean;
}

/** How many of its steps a track has gone. */
function stepsInto({ clip, seconds, loop }: Track): number {
  const share = seconds / clip.seconds || 0;
  return clip.seconds > 0 ? clip.steps * (loop ? share - Math.floor(share) : clamp(share, 0, 1)) : 0;
}

function blendOf(track: Track, weight: number): [Pose, number][] {
  const steps = stepsInto(track);
  const [whole, part] = [Math.floor(steps), steps % 1];
  const before: [Pose, number] = [track.clip.poseAt(whole), weight * (1 - part)];
  return part > 0 ? [before, [track.clip.poseAt(whole + 1), weight * part]] : [before];
}

/** Where one entity is in its animation. */
export class Playback {
  private track: Track | undefined;
  private fading: Track | undefined;
  /** The share of the pose that the fading clip still has. */
  private left = 0;

  /** `phase`, from 0 to 1, is where its first loop begins, so that a crowd is not in step. */
  constructor(private readonly phase: number) {}

  /** Moves on by `elapsed` seconds of the world's time. With `seconds`, the clip is at that time whatever has passed. */
  advance(elapsed: number, clip: Clip, speed: number, loop: boolean, seconds: number | undefined): void {
    if (this.track) this.track.seconds += elapsed * speed;
    if (this.fading) this.fading.seconds += elapsed * this.fading.speed;
    this.left = clamp(this.left - elapsed / FADE_SECONDS, 0, 1);
    if (this.left === 0) this.fading = undefined;
    if (clip !== this.track?.clip) {
      const start = !this.track && loop ? this.phase : Number(speed < 0);
      [this.fading, this.left] = [this.track, this.track ? 1 : 0];
      this.track = { clip, seconds: start * clip.seconds, speed, loop };
    }
    this.track.speed = speed;
    this.track.loop = loop;
    this.track.seconds = seconds ?? this.track.seconds;
  }

  /** The sampled pose that is most like the true one. */
  nearest(): Pose {
    const track = this.left > 0.5 ? this.fading! : this.track!;
    return track.clip.poseAt(Math.round(stepsInto(track)));
  }

  /** The true pose, as sampled ones and their weights. */
  blend(): [Pose, number][] {
    const current = blendOf(this.track!, 1 - this.left);
    return this.fading ? [...current, ...blendOf(this.fading, this.left)] : current;
  }
}
