import { expect, test, vi } from 'vitest';
import { LayerStack } from '../../../systems/ui/layers.js';
import { Notices } from '../../../systems/ui/notices.js';

const layer = (name, look = 'dialog', rest = {}) => ({ name, look, View: () => null, ...rest });

test('what is opened last lies on top, and a covered layer’s key brings it up', () => {
  const onClose = vi.fn();
  const [layers, map, log, side] = [
    new LayerStack(),
    layer('Map', 'screen', { onClose }),
    layer('Log'),
    layer('Side', 'side'),
  ];
  for (const each of [map, log, side]) layers.toggle(each);
  expect(layers.top).toBe(log);
  layers.toggle(map);
  expect([layers.top, onClose.mock.calls.length]).toEqual([map, 0]);
  layers.toggle(map);
  layers.close(map);
  expect([layers.top, onClose.mock.calls.length]).toEqual([log, 1]);
  layers.toggle(side);
  expect(layers.all.value).toEqual([log]);
});

test('only the top layer decides which of the game’s actions work', () => {
  const actions = [
    { label: 'Ahead', hold: { throttle: 1 } },
    { label: 'Ping, auto ping', name: 'Ping' },
    { label: 'Undo' },
    { label: 'Pause', whilePaused: true },
  ];
  const layers = new LayerStack();
  const allowed = () => actions.map((each) => Number(layers.allows(each))).join('');
  layers.open(layer('Side', 'side'));
  expect(allowed()).toBe('1111');
  layers.open(layer('Map', 'screen', { passes: ['Ping', 'Ahead'] }));
  expect(allowed()).toBe('0101');
  layers.open(layer('Settings'));
  expect(allowed()).toBe('0000');
});

test('a notice goes when its time is up or it stops being true, and a dismissed warning stays away', () => {
  vi.useFakeTimers();
  const [notices, page] = [new Notices(), new Notices()];
  notices.guest.value = page;
  const shown = () => (notices.prune(), notices.shown.value.map(({ text }) => text));
  let isTrue = true;
  page.show('news', 'Copied', { seconds: 2 });
  notices.show('state', 'Built', { holds: () => isTrue });
  notices.warn('storage', 'Full');
  expect(shown()).toEqual(['Copied', 'Built', 'Full']);
  vi.advanceTimersByTime(2001);
  isTrue = false;
  expect(shown()).toEqual(['Full']);
  notices.shown.value[0].dismiss();
  notices.warn('storage', 'Full');
  expect(shown()).toEqual([]);
  notices.warn('storage', 'Refused');
  expect(shown()).toEqual(['Refused']);
  vi.useRealTimers();
});
