import { InputError, oneOfNames, refuse } from '../validation/parse.js';
import { FRAME_PHASES, TICK_PHASES, type Phase, type System } from './definitions.js';

/** The names of the built-in systems, in the order they run. Those that a world lacks are passed over. */
export type Schedule = Readonly<Record<Phase, readonly string[]>>;

const PHASES: readonly Phase[] = [...TICK_PHASES, ...FRAME_PHASES];
const isTickPhase = (phase: Phase): boolean => PHASES.indexOf(phase) < TICK_PHASES.length;

function findPhases(systems: readonly System[], schedule: Schedule): Map<string, Phase> {
  const phases = new Map(PHASES.flatMap((phase) => schedule[phase].map((name) => [name, phase] as const)));
  for (const { name, phase } of systems) if (phase && !phases.has(name)) phases.set(name, phase);
  // A system without a phase takes that of its neighbours, who may in turn take theirs.
  for (let known = -1; known < phases.size;) {
    known = phases.size;
    for (const { name, before = [], after = [] } of systems) {
      const among = (names: readonly string[]) => PHASES.filter((p) => names.some((other) => phases.get(other) === p));
      const phase = among(after).at(-1) ?? among(before).at(0);
      if (phase && !phases.has(name)) phases.set(name, phase);
    }
  }
  for (const { name } of systems) if (!phases.has(name)) phases.set(name, 'update');
  return phases;
}

/** For each name, the names in its own phase that must run first. */
function findPredecessors(systems: readonly System[], schedule: Schedule, phases: Map<string, Phase>) {
  const predecessors = new Map([...phases.keys()].map((name) => [name, [] as string[]]));
  for (const names of Object.values(schedule)) {
    names.slice(1).forEach((name, index) => predecessors.get(name)!.push(names[index]));
  }
  for (const { name, before = [], after = [] } of systems) {
    const constrain = (relation: string, other: string, [earlier, later]: string[]) => {
      if (!phases.has(other)) refuse(`system "${name}"`, relation, other, oneOfNames(other, [...phases.keys()]));
      const [first, second] = [phases.get(earlier)!, phases.get(later)!];
      if (first === second) predecessors.get(later)!.push(earlier);
      else if (isTickPhase(first) !== isTickPhase(second) || PHASES.indexOf(first) > PHASES.indexOf(second)) {
        const phasesText = `it is in phase ${phases.get(name)}, and "${other}" in ${phases.get(other)}`;
        throw new InputError(`system "${name}" cannot run ${relation} "${other}": ${phasesText}`);
      }
    };
    for (const other of after) constrain('after', other, [other, name]);
    for (const other of before) constrain('before', other, [name, other]);
  }
  return predecessors;
}

/**
 * Sorts each phase. A system with `after` runs as soon as it may, one with only `before` as late as it may, and one
 * with neither after the built-in ones. Ties go by the order of the plugins.
 */
export function orderSystems(systems: readonly System[], schedule: Schedule): Record<Phase, System[]> {
  const byName = new Map(systems.map((system) => [system.name, system]));
  const phases = findPhases(systems, schedule);
  for (const { name, every } of systems) {
    if (every !== undefined && !isTickPhase(phases.get(name)!)) {
      refuse(`system "${name}"`, 'every', every, 'none, since it runs in frames');
    }
  }
  const predecessors = findPredecessors(systems, schedule, phases);
  const placed = new Set<string>();

  const place = (name: string, waiting: string[]): void => {
    if (placed.has(name)) return;
    if (waiting.includes(name)) {
      const cycle = [...waiting.slice(waiting.indexOf(name)), name].map((each) => `"${each}"`);
      throw new InputError(`systems form a cycle: ${cycle.join(' runs after ')}`);
    }
    for (const earlier of predecessors.get(name)!) place(earlier, [...waiting, name]);
    placed.add(name);
    for (const { name: follower, after } of systems) {
      const isReady = after?.includes(name) && predecessors.get(follower)!.every((each) => placed.has(each));
      if (isReady && !waiting.includes(follower)) place(follower, []);
    }
  };
  for (const name of [...Object.values(schedule).flat(), ...byName.keys()]) place(name, []);

  const inPhase = (phase: Phase) =>
    [...placed].flatMap((name) => (phases.get(name) === phase && byName.get(name)) || []);
  return Object.fromEntries(PHASES.map((phase) => [phase, inPhase(phase)])) as Record<Phase, System[]>;
}

/** A stagger goes by the name alone, so that no other plugin can move a system's ticks. */
export function isDue({ name, every = 1, staggered }: System, tick: number): boolean {
  let offset = 0;
  for (let n = 0; staggered && n < name.length; n++) offset = (31 * offset + name.charCodeAt(n)) % every;
  return tick % every === offset;
}
