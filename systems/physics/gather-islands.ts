// Sorts a tick's bodies into islands that can be stepped one at a time, waking the sleepers that they touch.
import { Awake, Body, SleepingBodies, Tether } from '../../components/body.js';
import { Hull } from '../../components/submarine.js';
import {
  attach,
  despawn,
  entityOf,
  has,
  isDeclared,
  query,
  resource,
  stableId,
  store,
  TICK_SECONDS,
  type World,
} from '../../src/ecs/index.js';
import type { ContactList } from '../../src/physics/bodies/contact-list.js';
import {
  LONGEST_STEP,
  marginOf,
  setTravel,
  type Island,
  type Line,
  type Pair,
} from '../../src/physics/bodies/island.js';
import { NearPairs } from '../../src/physics/bodies/near-pairs.js';
import { addPairContacts } from '../../src/physics/bodies/pair-contacts.js';
import { Rigid } from '../../src/physics/bodies/rigid.js';
import type { Sleeper } from '../../src/physics/bodies/sleepers.js';
import { bodyStateOf } from './body-state.js';

/** Metres a second. A slower hull wakes nothing. */
const STIRRING = 0.01;

export class IslandGatherer {
  /** Reused from tick to tick. The first `count` are in use. */
  private readonly bodies: Rigid[] = [];
  private count = 0;
  /** A forest over the bodies' indices: each island has one root. */
  private readonly parents: number[] = [];
  private pairs: Pair[] = [];
  private readonly near = new NearPairs();
  private readonly nearSleepers: Sleeper[] = [];
  private readonly trial = new Rigid();
  private readonly state;

  constructor(
    private readonly world: World,
    private readonly contacts: ContactList,
  ) {
    this.state = bodyStateOf(world);
  }

  private add(entity: number, isHull: boolean): Rigid {
    const index = (this.parents[this.count] = this.count++);
    const body = (this.bodies[index] ??= new Rigid());
    if (isHull) this.state.readHull(entity, body);
    else this.state.read(entity, true, body);
    body.index = index;
    setTravel(body, TICK_SECONDS);
    return body;
  }

  private wake(entity: number): Rigid {
    resource(this.world, SleepingBodies).remove(entity);
    attach(this.world, entity, Awake);
    return this.add(entity, false);
  }

  private rootOf(index: number): number {
    const { parents } = this;
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  }

  private join(a: Rigid, b: Rigid): void {
    const first = this.rootOf(a.index);
    const second = this.rootOf(b.index);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  /** A fast body may touch anything near its path. For the rest, this adds their contacts to the list. */
  private mayTouch(a: Rigid, b: Rigid): boolean {
    if (a.travel > LONGEST_STEP || b.travel > LONGEST_STEP) return true;
    const before = this.contacts.count;
    addPairContacts(a, b, marginOf(a, b), this.contacts);
    return this.contacts.count > before;
  }

  private readonly addPair = (first: number, second: number): void => {
    const a = this.bodies[first];
    const b = this.bodies[second];
    const start = this.contacts.count;
    if ((a.isHull && b.isHull) || !this.mayTouch(a, b)) return;
    this.pairs.push({ a, b, first: start, end: this.contacts.count });
    this.join(a, b);
  };

  private wakeTouched(body: Rigid): void {
    const { world, nearSleepers, trial, contacts } = this;
    const { x, y, z } = body;
    const reach = body.shape.reach + body.travel;
    nearSleepers.length = 0;
    resource(world, SleepingBodies).addWithin(
      x - reach,
      y - reach,
      z - reach,
      x + reach,
      y + reach,
      z + reach,
      nearSleepers,
    );
    if (nearSleepers.length > 1) nearSleepers.sort((a, b) => stableId(world, a.entity) - stableId(world, b.entity));
    for (const { entity } of nearSleepers) {
      const before = contacts.count;
      setTravel(this.state.read(entity, false, trial), TICK_SECONDS);
      addPairContacts(body, trial, marginOf(body, trial), contacts);
      if (contacts.count > before) this.wake(entity);
      contacts.count = before;
    }
  }

  /** A tether wakes what is at its other end, unless that is a hull which lies still. */
  private gatherLines(): Line[] {
    const { world } = this;
    const tether = store(world, Tether);
    const tethers = query(world, [tether]);
    if (tethers.length === 0) return [];
    const known = new Map(this.bodies.slice(0, this.count).map((body) => [body.entity, body]));
    const isTiable = (entity: number | undefined) =>
      entity !== undefined && (known.has(entity) || has(world, entity, Body));
    const isStirring = (entity: number | undefined) =>
      known.has(entity!) && (!known.get(entity!)!.isHull || known.get(entity!)!.sweepSpeed > STIRRING);
    const bodyOf = (entity: number) => known.get(entity) ?? known.set(entity, this.wake(entity)).get(entity)!;
    const lines: Line[] = [];
    for (let left = tethers, before = Infinity; left.length < before;) {
      before = left.length;
      left = left.filter((entity) => {
        const [from, to] = [entityOf(world, tether.from[entity]), entityOf(world, tether.to[entity])];
        if (!isTiable(from) || (tether.to[entity] !== 0 && !isTiable(to))) {
          for (const end of [from, to]) if (isTiable(end)) bodyOf(end!);
          return void despawn(world, entity);
        }
        if (!isStirring(from) && !isStirring(to)) return true;
        const [a, b] = [bodyOf(from!), to === undefined ? undefined : bodyOf(to)];
        const onA = [tether.fromX[entity], tether.fromY[entity], tether.fromZ[entity]] as const;
        lines.push({
          a,
          b,
          onA,
          onB: [tether.toX[entity], tether.toY[entity], tether.toZ[entity]],
          length: tether.length[entity],
        });
        if (b) this.join(a, b);
        return false;
      });
    }
    return lines;
  }

  /** An island is reused for the next once `visit` returns. */
  forEachIsland(awake: readonly number[], visit: (island: Island) => void): void {
    const { world, bodies, near } = this;
    const hasSleepers = resource(world, SleepingBodies).size > 0;
    this.count = this.contacts.count = 0;
    this.pairs = [];
    for (const entity of awake) this.add(entity, false);
    const hulls = isDeclared(world, Hull)
      ? query(world, [store(world, Hull)]).filter((entity) => !has(world, entity, Body))
      : [];
    for (const entity of hulls) this.add(entity, true);
    let lines: Line[] = [];
    // Waking by touch and by tether feed each other.
    for (let done = 0; done < this.count; lines = this.gatherLines()) {
      for (; done < this.count; done++)
        if (hasSleepers && (!bodies[done].isHull || bodies[done].sweepSpeed > STIRRING)) this.wakeTouched(bodies[done]);
    }
    if (lines.length === 0 && this.count === hulls.length) return;
    near.clear();
    for (let index = 0; index < this.count; index++) near.add(bodies[index], this.addPair);

    const [joined, islands] = [new Array<Island | undefined>(this.count).fill(undefined), [] as Island[]];
    const islandOf = ({ index }: Rigid) => {
      const root = this.rootOf(index);
      if (!joined[root]) islands.push((joined[root] = { bodies: [], pairs: [], lines: [] }));
      return joined[root];
    };
    for (const pair of this.pairs) islandOf(pair.a).pairs.push(pair);
    for (const line of lines) islandOf(line.a).lines.push(line);
    const alone: Island = { bodies: [this.trial], pairs: [], lines: [] };
    for (let index = 0; index < this.count; index++) {
      const island = joined[this.rootOf(index)];
      if (island) island.bodies.push(bodies[index]);
      else if (!(alone.bodies[0] = bodies[index]).isHull) visit(alone);
    }
    for (const island of islands) visit(island);
  }
}
