// Draws a stack of layers over a base. `owner.ts` gives them their input.
import { createContext, type ComponentChildren } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './controls.js';
import { Guard } from './guard.js';
import type { Layer, LayerInput, LayerStack } from './layers.js';
import { NoticeList, type Notices } from './notices.js';

interface Place {
  readonly layers: LayerStack;
  readonly layer: Layer;
}

const LayerPlace = createContext<Place | undefined>(undefined);

/** For a component in a layer. Gives a function that closes the layer. */
export function useLayer(input?: LayerInput): () => void {
  const { layers, layer } = useContext(LayerPlace)!;
  useLayoutEffect(() => {
    if (!input) return undefined;
    layers.inputs.set(layer, input);
    return () => void layers.inputs.delete(layer);
  });
  return () => layers.close(layer);
}

interface ShellProps {
  layers: LayerStack;
  notices: Notices;
  /** Called after each change of the stack has been drawn. */
  onDrawn: () => void;
  /** The base. While no layer is open, it is the place for a `NoticeList`. */
  children: ComponentChildren;
}

function LayerFrame({ layers, layer, notices }: Place & { notices: Notices }) {
  const { name, look, View } = layer;
  const isTop = layers.top === layer;
  const close = () => layers.close(layer);
  /** A drag that began inside a card and ends beside it is no click beside it. */
  const pressed = useRef<EventTarget | null>(null);
  return (
    <div
      class="hadal-layer"
      data-look={look}
      data-top={isTop || undefined}
      inert={look !== 'side' && !isTop}
      role={look === 'side' ? 'complementary' : 'dialog'}
      aria-label={name}
      tabIndex={-1}
      onPointerDown={({ target }) => (pressed.current = target)}
      onClick={({ currentTarget }) => look === 'card' && pressed.current === currentTarget && close()}
    >
      {isTop && <NoticeList notices={notices} />}
      <div class="hadal-frame">
        {look === 'dialog' && (
          <div class="hadal-title">
            <h2>{name}</h2>
            <Button onPress={close}>Close</Button>
          </div>
        )}
        <div class="hadal-content">
          <LayerPlace.Provider value={{ layers, layer }}>
            <Guard>
              <View />
            </Guard>
          </LayerPlace.Provider>
        </div>
      </div>
    </div>
  );
}

const keys = new WeakMap<Layer, number>();
let keyCount = 0;
const keyOf = (layer: Layer): number => keys.get(layer) ?? keys.set(layer, keyCount++).get(layer)!;

export function Shell({ layers, notices, onDrawn, children }: ShellProps) {
  const open = layers.all.value;
  useLayoutEffect(onDrawn, [open]);
  const frames = (isSide: boolean) =>
    open
      .filter(({ look }) => (look === 'side') === isSide)
      .map((layer) => <LayerFrame key={keyOf(layer)} {...{ layers, layer, notices }} />);
  return (
    <div class="hadal-shell">
      <div class="hadal-stage">
        <div class="hadal-base" inert={layers.top !== undefined} data-under={layers.top?.look}>
          {children}
        </div>
        {frames(false)}
      </div>
      {frames(true)}
    </div>
  );
}
