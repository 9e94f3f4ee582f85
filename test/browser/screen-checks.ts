import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** From the smallest phone to 4K, with an embed and a phone on its side. */
export const SCREENS = [
  [320, 568],
  [390, 844],
  [568, 320],
  [640, 380],
  [844, 390],
  [768, 1024],
  [1280, 720],
  [3840, 2160],
].map(([width, height]) => ({ width, height }));

export async function expectAccessible(page: Page, screen: string): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  expect.soft(faults, screen).toEqual([]);
}

/** Which of these parts cover one another or stick out sideways. What a scrolling ancestor hides does not count. */
export const layoutFaults = (page: Page, parts: string): Promise<string[]> =>
  page.locator(parts).evaluateAll((nodes) => {
    const faults = [];
    const boxes = nodes
      .filter((node) => node.checkVisibility({ visibilityProperty: true }))
      .map((node) => {
        const { left, right, top, bottom } = node.getBoundingClientRect();
        const box = { name: node.className, left, right, top, bottom };
        for (let outer = node.parentElement; outer; outer = outer.parentElement) {
          if (getComputedStyle(outer).overflowY !== 'auto') continue;
          const window = outer.getBoundingClientRect();
          if (left < window.left - 1 || right > window.right + 1) faults.push(`${box.name} is cut off`);
          Object.assign(box, { top: Math.max(box.top, window.top), bottom: Math.min(box.bottom, window.bottom) });
        }
        return box;
      })
      .filter(({ top, bottom }) => top < bottom);
    boxes.forEach((a, n) => {
      if (a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1)
        faults.push(`${a.name} is off screen`);
      for (const b of boxes.slice(n + 1)) {
        if (a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1)
          faults.push(`${a.name} overlaps ${b.name}`);
      }
    });
    return faults;
  });
