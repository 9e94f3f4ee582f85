// Joins the kit to a world.
import { createContext, render, type ComponentType } from 'preact';
import { useContext } from 'preact/hooks';
import { defineResource, resource, type World } from '../../src/ecs/index.js';
import type { Panel, PanelContext } from '../input/view-plugin.js';
import { Frames, runFrameWork, type FrameWork } from './frames.js';
import { Guard } from './guard.js';
import { LayerStack } from './layers.js';
import { Notices } from './notices.js';

export const Interface = defineResource({
  name: 'hadal:interface',
  saved: false,
  create: () => ({ layers: new LayerStack(), notices: new Notices(), roots: new Set<HTMLElement>() }),
  dispose: ({ roots }) => roots.forEach((root) => render(null, root)),
});

/** Opens and closes a game's screens and dialogs. */
export const layersOf = (world: World): LayerStack => resource(world, Interface).layers;
/** Shows messages in whatever lies on top of a game. */
export const noticesOf = (world: World): Notices => resource(world, Interface).notices;

export const GameContext = createContext<PanelContext | undefined>(undefined);

/** For a component in a panel or a layer. */
export const useGame = (): PanelContext => useContext(GameContext)!;

/** A panel with a Preact component in place of `create`. */
export interface ComponentPanel extends Omit<Panel, 'create'> {
  readonly View: ComponentType;
  /** For the panel's own element, which goes while the view draws nothing. */
  readonly class?: string;
}

/** A panel that a Preact component draws. */
export const definePanel = ({ View, class: className = '', ...panel }: ComponentPanel): Panel => ({
  ...panel,
  create(context) {
    const node = Object.assign(document.createElement('div'), { className: `hadal-view ${className}` });
    const frames: FrameWork = new Set();
    const { roots } = resource(context.world, Interface);
    function show(): void {
      if (!roots.has(node)) {
        roots.add(node);
        render(
          <GameContext.Provider value={context}>
            <Frames.Provider value={frames}>
              <Guard>
                <View />
              </Guard>
            </Frames.Provider>
          </GameContext.Provider>,
          node,
        );
      }
      runFrameWork(frames, context.world.frame);
    }
    return { node, show };
  },
});
