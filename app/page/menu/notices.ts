import { element } from '../../../systems/render/element.js';
import { button } from './controls.js';

type Topic = 'storage' | 'eviction' | 'recovery' | 'world' | 'stopped' | 'action';

interface Offer {
  label: string;
  act: () => void;
}

/** Messages that stay until dismissed, one to a topic. They never take the keyboard from the game. */
export function createNotices() {
  const node = Object.assign(element('div', 'notices'), { role: 'status' });
  // A click would move the focus here, and the keys would stop steering.
  node.onmousedown = (event) => (event.target as Element).closest('button') && event.preventDefault();
  const latest = new Map<Topic, { text: string; notice: HTMLElement }>();

  function hide(topic: Topic): void {
    latest.get(topic)?.notice.remove();
    latest.delete(topic);
  }

  function show(topic: Topic, text: string, offer?: Offer): void {
    hide(topic);
    const notice = element('div', 'notice', element('span', 'grow', text));
    if (offer) notice.append(button(offer.label, offer.act, 'primary'));
    notice.append(button('Dismiss', () => notice.remove()));
    latest.set(topic, { text, notice });
    node.append(notice);
  }

  /** For a lasting condition: once dismissed, it comes back only if it changes, or ends and begins again. */
  function warn(topic: Topic, text: string, offer?: Offer): void {
    if (latest.get(topic)?.text !== text) show(topic, text, offer);
  }

  return { node, show, warn, hide };
}

export type Notices = ReturnType<typeof createNotices>;
