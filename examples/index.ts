import type { GameOptions } from 'hadal/game';

export interface Example {
  /** As in `?example=`. It is also the plugin's name, by which a save finds its example again. */
  readonly name: string;
  readonly label: string;
  readonly summary: string;
  load(): Promise<{ options: GameOptions }>;
}

/** What the game page offers. */
export const examples: readonly Example[] = [
  {
    name: 'torpedoes',
    label: 'Torpedoes',
    summary: 'T fires a torpedo that blasts a crater',
    load: () => import('./torpedoes/view.js'),
  },
  {
    name: 'crates',
    label: 'Crates',
    summary: 'T hooks a crate; tow all six to the buoys',
    load: () => import('./crates/view.js'),
  },
  {
    name: 'current',
    label: 'Current',
    summary: 'A tide carries you and your floats; B drops more',
    load: () => import('./current/view.js'),
  },
  {
    name: 'autopilot',
    label: 'Autopilot',
    summary: 'U flies a circuit of rings by itself',
    load: () => import('./autopilot/view.js'),
  },
  {
    name: 'convoy',
    label: 'Convoy',
    summary: 'Two escorts keep station on you; K changes formation',
    load: () => import('./convoy/view.js'),
  },
  {
    name: 'eel',
    label: 'Eel',
    summary: 'It hunts you through the caves; wall yourself in to stop it',
    load: () => import('./eel/view.js'),
  },
  {
    name: 'walker',
    label: 'Walker',
    summary: 'On foot in the hills: walk, jump, swim and push crates',
    load: () => import('./walker/view.js'),
  },
  {
    name: 'oil',
    label: 'Oil',
    summary: 'A new liquid that gathers under a roof; O spills more',
    load: () => import('./oil/view.js'),
  },
  {
    name: 'mining',
    label: 'Mining',
    summary: 'Drill the blue veins of a cliff, and fill your hold',
    load: () => import('./mining/view.js'),
  },
  {
    name: 'garden',
    label: 'Garden',
    summary: 'Fish, plants and particles of its own; T squirts ink',
    load: () => import('./garden/view.js'),
  },
  {
    name: 'pillars',
    label: 'Pillars',
    summary: 'A terrain with a recipe node of its own',
    load: () => import('./pillars/view.js'),
  },
];
