import { useLayoutEffect, useRef } from 'preact/hooks';
import './unported.css';

/** Runs a panel that builds its own elements. */
export const unported = ({ mount }: { mount: (element: HTMLElement) => () => void }) => ({
  default: function Unported() {
    const holder = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => mount(holder.current!), []);
    return <div class="hadal-lab-panel" ref={holder} />;
  },
});
