import type * as z from 'zod/mini';
import { resource, type World } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import type { SentCommand } from '../../../src/ecs/saved-data.js';
import { Devices } from '../../../systems/input/devices.js';
import { Toolbox } from '../../../systems/input/toolbox.js';
import { Control } from '../../../systems/submarine/commands.js';

type Helm = z.input<typeof Control.schema>;

/** Seconds of frames after a key or a click in which a command is taken to come of it. */
const INPUT_WINDOW = 0.5;

/** Tells what a player does from what a world does by itself, and notices when a stroke ends. */
export class Activity {
  /** Called in the tick that completes a stroke, or any other action but steering. */
  onStrokeEnd: (() => void) | undefined;
  private hasPlayed = false;
  private isInStroke = false;
  private readonly helm = new Map<string, number | boolean>();
  private inputAt = -Infinity;

  constructor(private readonly world: World) {}

  /** Whether the player has done anything since the last call. */
  takePlay(): boolean {
    const { hasPlayed } = this;
    this.hasPlayed = false;
    return hasPlayed;
  }

  /** For a key or a click, which may be over before the frame that acts on it. */
  noteInput(): void {
    this.inputAt = this.world.frame.elapsed;
  }

  noteCommand({ name, input }: SentCommand): void {
    const isControl = name === Control.name;
    if (!isControl && this.isUnprompted()) return;
    this.hasPlayed = true;
    if (!isControl) return void (this.isInStroke = true);
    for (const [control, value] of Object.entries(input as Helm))
      if (value !== undefined) this.helm.set(control, value);
  }

  noteTick(): void {
    for (const value of this.helm.values()) if (value) this.hasPlayed = true;
    if (this.helm.get('drill') || this.helm.get('deposit')) this.isInStroke = true;
    else if (this.isInStroke && !this.isToolHeld()) {
      this.isInStroke = false;
      this.onStrokeEnd?.();
    }
  }

  private isToolHeld(): boolean {
    return resource(this.world, Toolbox).stroke !== undefined;
  }

  /** A frame system may send commands with nobody there, as the sonar does while the submarine coasts. */
  private isUnprompted(): boolean {
    const { world } = this;
    if (registryOf(world).running !== 'frame') return false;
    if (world.frame.elapsed - this.inputAt <= INPUT_WINDOW || this.isToolHeld()) return false;
    const { held, padButtons } = resource(world, Devices);
    return held.size + padButtons.size === 0;
  }
}
