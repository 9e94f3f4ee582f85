import { defineComponent, Transform, valueOf, Velocity, type Vec3 } from '../../public.js';

export interface Species {
  readonly title: string;
  /** For the logbook, once it has been scanned. */
  readonly text: string;
  /** What a pilot can tell of it before that. */
  readonly hint: string;
  /** Metres from its middle within which first lamps can scan it. */
  readonly scanReach: number;
}

const species = {
  nautilus: {
    title: 'Lantern nautilus',
    text: 'It shuts at a glimmer or a knock. The spiral on its shell is a chart of every wreck, vent and ruin.',
    hint: 'It hides from light and noise. Put your lamps out, and drift up to it.',
    scanReach: 12,
  },
  ray: {
    title: 'Spark ray',
    text: 'It takes a lamp for one of its kind, follows it, and shares its charge. The drill scares it off.',
    hint: 'It follows a light. Keep it near, and it charges your battery.',
    scanReach: 16,
  },
  eel: {
    title: 'Tunnel eel',
    text: 'Blind in the dark and dazzled in the light, it hunts by ear. It cannot dig.',
    hint: 'It comes for the noise of the drill. Wall up its den with the depositor while it is inside.',
    scanReach: 22,
  },
  leviathan: {
    title: 'Leviathan',
    text: 'It takes a ping for a rival, and charges the place where it heard one. Rock does not stop it.',
    hint: 'It charges wherever it heard a ping or a drill. Ping, and be elsewhere.',
    scanReach: 48,
  },
} satisfies Record<string, Species>;

export type SpeciesName = keyof typeof species;
export const SPECIES: Readonly<Record<SpeciesName, Species>> = species;

/** Metres from its home within which the eel hunts. Lodes keep out of that, so that mining is never a siege. */
export const EEL_TERRITORY = 62;

export type Mood = 'calm' | 'hiding' | 'following' | 'fleeing' | 'hunting' | 'returning' | 'stunned';

/** Its `Transform` is at its head, and faces the way that it swims. */
export const Creature = defineComponent({
  name: 'hadal:creature',
  fields: {
    species: valueOf<SpeciesName>(),
    mood: valueOf<Mood>(),
    /** Ticks until the mood passes, and until it can strike or think again. */
    moodTicks: 'u16',
    cooldown: 'u16',
    home: valueOf<Vec3>(),
    /** The points that it means to swim through. */
    route: valueOf<Vec3[]>(),
  },
  requires: [Transform, Velocity],
});
