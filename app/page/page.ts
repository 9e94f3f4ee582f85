import { computed, effect, signal } from '@preact/signals';
import { messageOf } from '../../src/validation/parse.js';
import { noticesOf } from '../../systems/ui/game.js';
import { LayerStack, type Layer } from '../../systems/ui/layers.js';
import { Notices } from '../../systems/ui/notices.js';
import { importFiles } from './import-files.js';
import { textOfParameter, type OnFault } from './parameters.js';
import { Screen } from './screen.js';
import { WorldStore } from './storage/store.js';
import { Worlds, type Run } from './worlds.js';

/** What the parts of the game page share. */
export class Page {
  readonly layers = new LayerStack();
  readonly notices = new Notices();
  /** Why the first game could not start. */
  readonly failure = signal<string | undefined>();
  readonly screen: Screen;
  readonly worlds: Worlds;
  private readonly menu: Layer;
  private lastAction: Promise<unknown>;

  constructor(createMenu: (page: Page) => Layer) {
    const { notices, layers } = this;
    const onFault: OnFault = (name, text) =>
      notices.warn(`address ${name}`, text, { holds: () => textOfParameter(location.search, name) !== undefined });
    this.screen = new Screen(this.openMenu, onFault);
    this.worlds = new Worlds(new WorldStore(), this.screen, notices, this.run);
    this.menu = createMenu(this);
    const isCovered = computed(() => layers.top !== undefined);
    effect(() => (isCovered.value ? this.screen.hold() : this.lendNotices()));
    this.lastAction = this.worlds.begin(onFault).catch((error) => (this.failure.value = messageOf(error)));
  }

  /** The game has a place for them in its layout. Gives what takes them back. */
  private lendNotices(): (() => void) | undefined {
    const world = this.screen.shown.value?.game.sim.world;
    if (!world) return undefined;
    const { guest } = noticesOf(world);
    guest.value = this.notices;
    return () => void (guest.value = undefined);
  }

  /** Actions take turns, with the game paused so that nothing is done in a world between saving and leaving it. */
  readonly run: Run = (action) => {
    const { notices, layers } = this;
    const outcome = this.lastAction.then(async () => {
      const release = this.screen.hold();
      notices.hide('failed');
      document.body.ariaBusy = 'true';
      try {
        await action();
        return true;
      } catch (error) {
        // One that is shown in a layer has been read by the time that it closes.
        const { top } = layers;
        notices.show('failed', messageOf(error), { holds: () => !top || layers.isOpen(top) });
        return false;
      } finally {
        document.body.ariaBusy = null;
        release();
      }
    });
    return (this.lastAction = outcome);
  };

  /** For an action that returns to the game. If it fails, the menu stays to say why. */
  async runAndClose(action: () => Promise<unknown>): Promise<void> {
    if (await this.run(action)) this.closeLayers();
  }

  private closeLayers(except?: Layer): void {
    for (const layer of this.layers.all.peek()) if (layer !== except) this.layers.close(layer);
  }

  runAndList(action: () => Promise<unknown>): Promise<boolean> {
    return this.run(() => action().finally(() => this.worlds.list()));
  }

  readonly openMenu = (): void => {
    if (this.layers.isOpen(this.menu)) return;
    this.worlds.entries.value = undefined;
    this.layers.open(this.menu);
    void this.runAndList(async () => this.worlds.saver?.save());
  };

  readonly importFiles = (files: readonly File[]): void => {
    const { worlds } = this;
    // Some of the files may have become worlds, though the menu stays to name the rest.
    const listAndFail = (error: unknown) => worlds.list().then(() => Promise.reject(error as Error));
    if (files.length === 0) return;
    // What lies over the menu is about a world that the files may replace.
    this.closeLayers(this.menu);
    void this.runAndClose(() => importFiles(files, this).catch(listAndFail));
  };
}
