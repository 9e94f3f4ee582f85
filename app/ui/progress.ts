import { element } from '../../systems/render/element.js';

/** A bar for the chunks that the view is waiting on. */
export function createProgress() {
  const bar = element('div', 'bar');
  const node = element('div', 'progress', element('span', 'label', 'Sounding the deep'), element('div', 'track', bar));
  node.role = 'progressbar';
  node.ariaLabel = 'Loading terrain';
  bar.style.transform = 'scaleX(0)';
  return {
    node,
    /** `share` is 0..1; the bar goes away at 1. */
    show(share: number): void {
      node.hidden = share >= 1;
      node.ariaValueNow = String(Math.round(share * 100));
      bar.style.transform = `scaleX(${share})`;
    },
  };
}
