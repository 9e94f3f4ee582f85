// What every panel is laid out with. The controls themselves are the kit's.
import type { ComponentChildren } from 'preact';
import { classes, Tabs } from '../../systems/ui/controls.js';
import { NoticeList } from '../../systems/ui/notices.js';
import { notices } from './notices.js';

interface Parent {
  children?: ComponentChildren;
}

interface PanelProps extends Parent {
  title: string;
  introduction?: string;
  /** Fills the room beside the controls, or above them on a narrow screen. */
  picture: ComponentChildren;
  /** Lies along the picture's lower edge. */
  overlay?: ComponentChildren;
  class?: string;
}

/** A picture, with the lab's notices over it, and a column of controls that scrolls. */
export const Panel = ({ title, introduction, picture, overlay, children, ...rest }: PanelProps) => (
  <div class={classes('hadal-lab-panel', rest.class)}>
    <div class="hadal-lab-picture">
      {picture}
      <div class="hadal-lab-over">
        <NoticeList notices={notices} />
        {overlay && <div class="hadal-row">{overlay}</div>}
      </div>
    </div>
    <div class="hadal-lab-side">
      <h2>{title}</h2>
      {introduction && <Note>{introduction}</Note>}
      {children}
    </div>
  </div>
);

export const Row = ({ children }: Parent) => <div class="hadal-row">{children}</div>;

export const Note = ({ children }: Parent) => <p class="hadal-detail">{children}</p>;

/** A line of results, announced when it changes. */
export const Readout = ({ children }: Parent) => (
  <p class="hadal-readout" role="status">
    {children}
  </p>
);

/** What is wrong for as long as it shows. It takes no room while it is empty. */
export const Fault = ({ children }: Parent) => (
  <p class="hadal-readout hadal-error" role="alert">
    {children}
  </p>
);

/** The kit's `Tabs`, under their label. */
export const Choice: typeof Tabs = (props) => (
  <div class="hadal-lab-choice">
    <span aria-hidden="true">{props.label}</span>
    <Tabs {...props} />
  </div>
);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
