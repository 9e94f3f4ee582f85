import { signal } from '@preact/signals';
import { messageOf } from '../../src/validation/parse.js';
import type { Notices } from '../../systems/ui/notices.js';
import { FIRST_VISIT_MODE } from '../modes.js';
import type { Simulation } from '../simulation.js';
import { forgetLink, linkTo, rememberInTab, worldIdsOfTab } from './address.js';
import { loadExample, withExample, type PageOptions } from './examples.js';
import { tidyName } from './files.js';
import { readLink, type Origin } from './link.js';
import type { OnFault } from './parameters.js';
import { pagePlugins } from './plugins.js';
import type { Screen, Showing } from './screen.js';
import { startAutosave } from './storage/autosave.js';
import { EVICTION_NOTICE, isPersistent, watchPersistence } from './storage/persistence.js';
import { recover } from './storage/recover.js';
import type { WorldEntry } from './storage/revision.js';
import { Saver, type SaveEvent } from './storage/saver.js';
import type { StoredWorld, WorldStore } from './storage/store.js';
import { describeTrouble } from './storage/trouble.js';
import { createWatchBar } from './watch-bar.js';
import { causeOf, exportFile } from './world-files.js';

/** Queues an action, and gives whether it succeeded. */
export type Run = (action: () => Promise<unknown>) => Promise<boolean>;

/** Of notices that speak of the open world, and so go when it is left. */
const WORLD_TOPICS = ['storage', 'stopped'];

function nameFor({ seed = 0, terrain = 'ocean', example, mode }: Origin): string {
  const kind = example ?? (mode && mode !== 'sandbox' ? mode : typeof terrain === 'string' ? terrain : 'shared world');
  return `${kind[0].toUpperCase()}${kind.slice(1)} ${example ? 'example' : seed}`;
}

async function pluginsFor(save: Uint8Array) {
  const { plugins } = withExample({ save, plugins: pagePlugins }, await loadExample({ save }));
  return { plugins };
}

/** What a player can do with worlds. Run one action at a time. One that rejects leaves the open world as it was. */
export class Worlds {
  /** The player's world. It stays in memory, paused, while a recording is watched. */
  private own: (Showing & { saver: Saver; stopAutosave(): void }) | undefined;
  private watched: Showing | undefined;
  /** The stored worlds, as last listed. */
  readonly entries = signal<readonly WorldEntry[] | undefined>();
  private readonly exportOffer = {
    label: 'Export world',
    act: () => this.run(async () => this.saver && this.export(this.saver.id)),
  };
  private readonly checkPersistence = watchPersistence(() =>
    this.notices.show('eviction', EVICTION_NOTICE.text, { offer: this.exportOffer, seconds: EVICTION_NOTICE.seconds }),
  );

  constructor(
    private readonly store: WorldStore,
    private readonly screen: Screen,
    private readonly notices: Notices,
    /** Queues an action that a message offers. */
    private readonly run: Run,
  ) {}

  get saver(): Saver | undefined {
    return this.own?.saver;
  }

  /** The world that the player can change now, if there is one. */
  get played(): Simulation | undefined {
    return !this.watched && this.own?.saver.isActive ? this.own.game.sim : undefined;
  }

  /** The stored worlds, or none if storage is out of reach. */
  async list(): Promise<readonly WorldEntry[]> {
    const report = (error: unknown) => this.onSave({ kind: 'failed', error });
    for (const { name, error } of (await recover(this.store, pluginsFor).catch(report)) ?? []) {
      const text = `The last few seconds of play in “${name}” could not be restored (${messageOf(error)}). The rest is safe.`;
      this.notices.show(`recovery ${name}`, text);
    }
    return (this.entries.value = (await this.store.list().catch(report)) ?? []);
  }

  /** Opens this tab's world after a reload, or else the link's, or else the latest, or else a first one. */
  async begin(onFault: OnFault): Promise<void> {
    const entries = await this.list();
    const [resumed] = worldIdsOfTab().flatMap((id) => entries.filter((entry) => entry.id === id));
    const link = readLink(location.search, onFault);
    if (resumed || !link) return this.resume(resumed ?? entries[0], link);
    try {
      await this.resume(undefined, link);
    } catch (error) {
      // If no game can start at all, this fails too, and the address is not to blame.
      await this.resume(entries[0]);
      this.notices.show(
        'link',
        `The address asks for a world that cannot be made, so this is another: ${causeOf(error)}`,
        this.whileOpen(),
      );
    }
  }

  async create(name: string, origin: Origin): Promise<void> {
    if (await this.mayLeave()) await this.add(origin, tidyName(name, nameFor(origin)));
  }

  async open(id: string): Promise<void> {
    if (id === this.saver?.id && this.saver.isActive) return this.stopWatching();
    if (!(await this.mayLeave())) return;
    await this.load(id);
    forgetLink();
  }

  async rename(id: string, typed: string): Promise<void> {
    const name = tidyName(typed, '');
    if (!name) return;
    const saver = id === this.saver?.id ? this.saver : undefined;
    if (saver) saver.name = name;
    if (saver && !(await saver.keep())) return;
    await this.store.rename(saver?.id ?? id, name);
    if (saver) saver.name = name;
  }

  async delete(id: string): Promise<void> {
    if (id === this.saver?.id) {
      // Left first, or its next save would bring it back.
      await this.resume((await this.list()).find((entry) => entry.id !== id));
      forgetLink();
    }
    await this.store.delete(id);
    this.notices.hide(`unopened ${id}`);
  }

  /** The open world as it is now, unless it has stopped; any other as it was stored, readable or not. */
  async export(id: string): Promise<void> {
    const { own } = this;
    if (id === own?.saver.id && own.saver.isActive) {
      exportFile(own.saver.name, 'save', await own.game.sim.save());
      return this.notices.hide('eviction');
    }
    const { entry, bytes } = await this.store.read(id);
    exportFile(entry.name, 'save', bytes);
  }

  async exportRecording(): Promise<void> {
    if (this.own) exportFile(this.own.saver.name, 'recording', await this.own.game.sim.recording());
  }

  link(): string {
    const { game, example } = this.own!;
    return linkTo(game.sim, example);
  }

  /** Opens a save, or a file's terrain, as a new world. */
  async import(name: string, source: Uint8Array | Origin): Promise<void> {
    if (!(await this.mayLeave())) throw new Error('you chose to stay in this world');
    await this.add(source instanceof Uint8Array ? { save: source } : source, name);
  }

  async watch(name: string, recording: Uint8Array): Promise<void> {
    await this.saver?.save();
    const bar = createWatchBar(name, () => this.run(() => this.stopWatching()));
    const showing = await this.screen.start({ recording, plugins: [bar.plugin] });
    bar.playback.value = showing.game.playback;
    await this.watchInstead(showing);
  }

  private stopWatching(): Promise<void> {
    return this.watchInstead(undefined);
  }

  private async watchInstead(showing: Showing | undefined): Promise<void> {
    const previous = this.watched;
    this.watched = showing;
    this.screen.show(showing ?? this.own);
    await previous?.game.dispose();
  }

  /** For a notice that names the open world. */
  whileOpen(): { holds: () => boolean } {
    const { saver } = this;
    const name = saver?.name;
    return { holds: () => this.saver === saver && saver?.name === name };
  }

  private async mayLeave(): Promise<boolean> {
    if (!this.saver || (await this.saver.save())) return true;
    return confirm(`“${this.saver.name}” could not be saved. Unless you have exported it, its changes will be lost.`);
  }

  /** Opens a stored world. Without one that loads, it starts a world that is stored only once it is played. */
  private async resume(entry: WorldEntry | undefined, origin: Origin = { mode: FIRST_VISIT_MODE }): Promise<void> {
    const startAfresh = () => this.enter(origin, { name: nameFor(origin) });
    if (!entry) return startAfresh();
    try {
      await this.load(entry.id);
    } catch (error) {
      await startAfresh();
      const text = `Could not open “${entry.name}”: ${causeOf(error)} It is kept as it was, and this is a new world.`;
      const offer = { label: 'Export it', act: () => this.run(() => this.export(entry.id)) };
      this.notices.show(`unopened ${entry.id}`, text, { offer, ...this.whileOpen() });
    }
  }

  private async load(id: string): Promise<void> {
    const stored = await this.store.read(id);
    await this.enter({ save: stored.bytes }, stored);
  }

  private async add(options: PageOptions, name: string): Promise<void> {
    await this.enter(options, { name });
    forgetLink();
    await this.saver?.keep();
  }

  private async enter(options: PageOptions, world: StoredWorld | { name: string }): Promise<void> {
    const showing = await this.screen.start({ ...options, onStop: () => this.onStop() });
    const previous = this.own;
    previous?.stopAutosave();
    await previous?.saver.stop();
    const saver = new Saver(this.store, showing.game.sim, world, (event) => this.onSave(event));
    this.own = { ...showing, saver, stopAutosave: startAutosave(saver, showing.node) };
    if (previous) for (const topic of WORLD_TOPICS) this.notices.hide(topic);
    this.rememberInTab();
    await this.stopWatching();
    await previous?.game.dispose();
  }

  private rememberInTab(): void {
    if (this.saver) rememberInTab([this.saver.copyId, this.saver.id]);
  }

  private onStop(): void {
    void this.saver?.stop();
    this.notices.hide('storage');
    this.notices.show('stopped', 'A system failed, so saving has stopped. Reload to go on from the last good save.');
  }

  private onSave(event: SaveEvent): void {
    if (event.kind === 'torn') return this.onStop();
    if (event.kind === 'failed') {
      const text = `${describeTrouble(event.error)} You can play on, and export it to keep it.`;
      return this.notices.warn('storage', text, { offer: this.exportOffer });
    }
    void this.checkPersistence();
    void isPersistent().then((isKept) => isKept && this.notices.hide('eviction'));
    this.notices.hide('storage');
    const name = this.saver?.name;
    if (event.kind === 'restored') {
      this.notices.show(
        'world',
        `“${name}” was deleted in another tab. You are still playing it, so it is stored again.`,
        this.whileOpen(),
      );
    } else if (event.kind === 'copied') {
      this.rememberInTab();
      this.notices.show(
        'world',
        `Another tab changed this world. Both are kept: you are going on in “${name}”.`,
        this.whileOpen(),
      );
    }
  }
}
