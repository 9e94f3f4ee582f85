import type * as z from 'zod/mini';
import { playerOf } from '../components/player.js';
import { headingOf, positionOf, velocityOf } from '../components/pose.js';
import { Transform } from '../components/transform.js';
import { send, store, type Command, type World } from '../src/ecs/index.js';
import type { EditRequest } from '../src/edits/request.js';
import { length, type ReadonlyVec3, type Vec3 } from '../src/math/vector.js';
import { InputError } from '../src/validation/parse.js';
import { EditTerrain, Redo, rewindDepth, Undo } from '../systems/edits/commands.js';
import { PlaceBuilding, type BuildingRequest } from '../systems/edits/place-building.js';
import { Pour, Pump, type PourRequest, type PumpRequest } from '../systems/liquid/commands.js';
import { SpawnBody, type BodyRequest } from '../systems/physics/spawn-body.js';
import { isExpected, Leave, Teleport } from '../systems/players/commands.js';
import { Ping } from '../systems/sonar/commands.js';
import { Control } from '../systems/submarine/commands.js';

/** A copy, as of the last tick. Changing it changes nothing. */
export interface SubmarineState {
  /** Of the hull's centre, in metres. */
  readonly position: Vec3;
  /** Metres a second. */
  readonly velocity: Vec3;
  /** Metres a second, in any direction. */
  readonly speed: number;
  /** The unit vector along the nose. */
  readonly heading: Vec3;
  /** Radians. 0 faces -z, and positive turns right. */
  readonly yaw: number;
  /** Radians; positive climbs. */
  readonly pitch: number;
}

/** One player's commands. Each is checked at once, and takes effect at the next tick. */
export abstract class Commander {
  protected abstract readonly sender: number;
  /** It throws once the world has been disposed. */
  protected abstract readonly live: World;

  /** The player's vehicle as of the last tick. Throws if the player is not in the world. */
  get submarine(): SubmarineState {
    const world = this.live;
    const entity = playerOf(world, this.sender);
    const { yaw, pitch } = store(world, Transform);
    const velocity = velocityOf(world, entity);
    const [position, heading] = [positionOf(world, entity), headingOf(world, entity)];
    return { position, velocity, speed: length(velocity), heading, yaw: yaw[entity], pitch: pitch[entity] };
  }

  /** Queues a command, or the one of that name, for the next tick. A bad payload throws an `InputError` at once. */
  send<Schema extends z.core.$ZodType>(command: Command<Schema> | string, payload: z.input<Schema>): void {
    send(this.live, command, payload, this.sender);
  }

  /** Each control is held until changed. */
  control(controls: z.input<typeof Control.schema>): void {
    this.send(Control, controls);
  }

  /** Stops the submarine there, or in the nearest open water. */
  teleport(position: ReadonlyVec3): void {
    this.send(Teleport, { position });
  }

  /** One stroke, unless it `continues` that of the edit before. */
  edit(edit: EditRequest): void {
    this.send(EditTerrain, edit);
  }

  /** Takes back the player's latest stroke, if there is one. */
  undo(): void {
    this.send(Undo, undefined);
  }

  /** Repeats the stroke that the player undid last, unless they have begun another since. */
  redo(): void {
    this.send(Redo, undefined);
  }

  /** `volume` is in cubic metres. */
  pour(request: PourRequest): void {
    this.send(Pour, request);
  }

  /** Takes up to `volume` cubic metres from the top of the liquid at or under a point. */
  pump(request: PumpRequest): void {
    this.send(Pump, request);
  }

  /** Adds a rigid body. A system that needs its entity calls `spawnBody(world, request)`. */
  spawnBody(request: BodyRequest): void {
    this.send(SpawnBody, request);
  }

  /** Sends out a sonar ping, which spreads for about two seconds. */
  ping(): void {
    this.send(Ping, undefined);
  }

  /** Stands a tile map in the world as a building. It is one stroke. */
  placeBuilding(request: BuildingRequest): void {
    this.send(PlaceBuilding, request);
  }
}

/** Sends commands as one player. It refuses them once that player has left. */
export class PlayerHandle extends Commander {
  protected readonly sender: number;

  /** Use `sim.addPlayer` or `sim.player`. */
  constructor(
    private readonly liveWorld: () => World,
    /** Counts up from 1, and is never reused. */
    readonly id: number,
  ) {
    super();
    this.sender = id;
  }

  protected get live(): World {
    return this.liveWorld();
  }

  /** Queues a command for the next tick, as this player. A bad payload throws an `InputError` at once. */
  override send<Schema extends z.core.$ZodType>(command: Command<Schema> | string, payload: z.input<Schema>): void {
    if (!isExpected(this.live, this.id)) throw new InputError(`player ${this.id} has left the world`);
    super.send(command, payload);
  }

  /** Strokes that they can undo. */
  get undoDepth(): number {
    return rewindDepth(this.live, 'undo', this.id);
  }

  /** Strokes that they can redo. */
  get redoDepth(): number {
    return rewindDepth(this.live, 'redo', this.id);
  }

  /** Their submarine goes, and their edits stay. */
  leave(): void {
    this.send(Leave, undefined);
  }
}
