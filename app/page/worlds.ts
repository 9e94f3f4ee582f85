import { messageOf } from '../../src/validation/parse.js';
import { FIRST_VISIT_MODE } from '../modes.js';
import { forgetLink, linkTo, rememberInTab, worldIdsOfTab } from './address.js';
import { loadExample, withExample, type PageOptions } from './examples.js';
import { download, isTileMapName, readWorldFile, tidyName } from './files.js';
import { readLink, type Origin } from './link.js';
import type { Notices } from './menu/notices.js';
import { createWatchBar } from './menu/watch-bar.js';
import { pagePlugins } from './plugins.js';
import type { Screen, Showing } from './screen.js';
import { startAutosave } from './storage/autosave.js';
import { EVICTION_WARNING, watchPersistence } from './storage/persistence.js';
import { recover } from './storage/recover.js';
import type { WorldEntry } from './storage/revision.js';
import { Saver, type SaveEvent } from './storage/saver.js';
import type { StoredWorld, WorldStore } from './storage/store.js';
import { describeTrouble } from './storage/trouble.js';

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
  private watched: (Showing & { removeBar(): void }) | undefined;
  private readonly exportOffer = {
    label: 'Export world',
    act: () => this.run(async () => this.saver && this.export(this.saver.id)),
  };
  private readonly checkPersistence = watchPersistence(() =>
    this.notices.show('eviction', EVICTION_WARNING, this.exportOffer),
  );

  constructor(
    private readonly store: WorldStore,
    private readonly screen: Screen,
    private readonly notices: Notices,
    /** Queues an action that a message offers. */
    private readonly run: (action: () => Promise<unknown>) => void,
  ) {}

  get saver(): Saver | undefined {
    return this.own?.saver;
  }

  /** The stored worlds, or none if storage is out of reach. */
  async list(): Promise<WorldEntry[]> {
    const report = (error: unknown) => this.onSave({ kind: 'failed', error });
    for (const { name, error } of (await recover(this.store, pluginsFor).catch(report)) ?? []) {
      const text = `The last few seconds of play in “${name}” could not be restored (${messageOf(error)}). The rest is safe.`;
      this.notices.show('recovery', text);
    }
    return (await this.store.list().catch(report)) ?? [];
  }

  /** Opens this tab's world after a reload, or else the link's, or else the latest, or else a first one. */
  async begin(): Promise<void> {
    const entries = await this.list();
    const [resumed] = worldIdsOfTab().flatMap((id) => entries.filter((entry) => entry.id === id));
    const link = readLink(location.search);
    await this.resume(resumed ?? (link ? undefined : entries[0]), link);
  }

  async create(name: string, origin: Origin): Promise<void> {
    if (await this.mayLeave()) await this.add(origin, name.trim() || nameFor(origin));
  }

  async open(id: string): Promise<void> {
    if (id === this.saver?.id && this.saver.isActive) return this.stopWatching();
    if (!(await this.mayLeave())) return;
    await this.load(id);
    forgetLink();
  }

  async rename(id: string, typed: string): Promise<void> {
    const name = tidyName(typed);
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
  }

  /** The open world as it is now, unless it has stopped; any other as it was stored, readable or not. */
  async export(id: string): Promise<void> {
    const { own } = this;
    if (id === own?.saver.id && own.saver.isActive) return download(own.saver.name, 'save', await own.game.sim.save());
    const { entry, bytes } = await this.store.read(id);
    download(entry.name, 'save', bytes);
  }

  async exportRecording(): Promise<void> {
    if (this.own) download(this.own.saver.name, 'recording', await this.own.game.sim.recording());
  }

  /** The rock around the submarine on show, as a model. */
  async exportSurroundings(): Promise<void> {
    const { own, watched } = this;
    if (own) download(own.saver.name, 'model', await (watched ?? own).game.sim.exportGlb());
  }

  link(): string {
    const { game, example } = this.own!;
    return linkTo(game.sim, example);
  }

  /** A save becomes a new world; a recording is watched; a tile map is built in the open world. */
  async import(file: File): Promise<void> {
    if (isTileMapName(file.name)) return this.placeMap(file);
    try {
      const { name, kind, bytes } = await readWorldFile(file);
      if (kind === 'recording') await this.watch(name, bytes);
      else if (await this.mayLeave()) await this.add({ save: bytes }, name);
    } catch (cause) {
      throw new Error(`Could not open “${file.name}”: ${messageOf(cause)}`, { cause });
    }
  }

  private async placeMap(file: File): Promise<void> {
    try {
      if (!this.own || this.watched) throw new Error('a map can be placed only in a world that you are playing');
      const { placeMap } = await import('./place-map.js');
      this.notices.show('action', await placeMap(this.own.game.sim, file));
    } catch (cause) {
      throw new Error(`Could not place “${file.name}”: ${messageOf(cause).replace(`${file.name}: `, '')}`, { cause });
    }
  }

  private async watch(name: string, recording: Uint8Array): Promise<void> {
    await this.saver?.save();
    const showing = await this.screen.start({ recording });
    const previous = this.watched;
    const removeBar = createWatchBar(name, showing.game, () => this.run(() => this.stopWatching()));
    this.watched = { ...showing, removeBar };
    this.screen.show(showing);
    previous?.removeBar();
    await previous?.game.dispose();
  }

  private async stopWatching(): Promise<void> {
    const { watched } = this;
    this.watched = undefined;
    this.screen.show(this.own);
    watched?.removeBar();
    await watched?.game.dispose();
  }

  private async mayLeave(): Promise<boolean> {
    if (!this.saver || (await this.saver.save())) return true;
    return confirm(`“${this.saver.name}” could not be saved. Unless you have exported it, its changes will be lost.`);
  }

  /** Opens a stored world. Without one that loads, it starts a world that is stored only once it is played. */
  private async resume(entry: WorldEntry | undefined, origin: Origin = { mode: FIRST_VISIT_MODE }): Promise<void> {
    if (entry) {
      try {
        return await this.load(entry.id);
      } catch (error) {
        const text = `Could not open “${entry.name}”: ${messageOf(error)}. It is kept as it was, and this is a new world.`;
        this.notices.show('world', text, { label: 'Export it', act: () => this.run(() => this.export(entry.id)) });
      }
    }
    await this.enter(origin, { name: nameFor(origin) });
  }

  private async load(id: string): Promise<void> {
    const stored = await this.store.read(id);
    await this.enter({ save: stored.bytes }, stored);
  }

  private async add(options: PageOptions, name: string): Promise<void> {
    await this.enter(options, { name: tidyName(name) });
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
    this.notices.hide('stopped');
    this.rememberInTab();
    await this.stopWatching();
    await previous?.game.dispose();
  }

  private rememberInTab(): void {
    if (this.saver) rememberInTab([this.saver.copyId, this.saver.id]);
  }

  private onStop(): void {
    void this.saver?.stop();
    this.notices.show('stopped', 'A system failed, so saving has stopped. Reload to go on from the last good save.');
  }

  private onSave(event: SaveEvent): void {
    if (event.kind === 'torn') return this.onStop();
    if (event.kind === 'failed') {
      const text = `${describeTrouble(event.error)} You can play on, and export it to keep it.`;
      return this.notices.warn('storage', text, this.exportOffer);
    }
    void this.checkPersistence();
    this.notices.hide('storage');
    const name = this.saver?.name;
    if (event.kind === 'restored') {
      this.notices.show(
        'world',
        `“${name}” was deleted in another tab. You are still playing it, so it is stored again.`,
      );
    } else if (event.kind === 'copied') {
      this.rememberInTab();
      this.notices.show('world', `Another tab changed this world. Both are kept: you are going on in “${name}”.`);
    }
  }
}
