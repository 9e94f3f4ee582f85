import { messageOf } from '../../src/validation/parse.js';
import { element } from '../../systems/render/element.js';
import { PANELS } from './panel-list.js';

const tabList = document.querySelector<HTMLElement>('[role=tablist]')!;
const main = document.querySelector('main')!;

const tabs: HTMLButtonElement[] = PANELS.map(({ name, title }) =>
  Object.assign(element('button', '', title), {
    id: `tab-${name}`,
    role: 'tab',
    onclick: () => (location.hash = name),
  }),
);

const chosenIndex = () =>
  Math.max(
    0,
    PANELS.findIndex(({ name }) => location.hash === `#${name}`),
  );

let disposePanel: (() => void) | undefined;

async function showChosenPanel(): Promise<void> {
  const chosen = chosenIndex();
  tabs.forEach((tab, index) =>
    Object.assign(tab, { ariaSelected: String(index === chosen), tabIndex: index === chosen ? 0 : -1 }),
  );
  document.title = `${PANELS[chosen].title} · Hadal lab`;
  disposePanel?.();
  disposePanel = undefined;

  const panel = Object.assign(element('section', 'panel'), { role: 'tabpanel' });
  panel.setAttribute('aria-labelledby', tabs[chosen].id);
  main.replaceChildren(panel);
  try {
    const { mount } = await PANELS[chosen].load();
    // Another tab may have been chosen while this one loaded.
    if (panel.isConnected) disposePanel = mount(panel);
  } catch (error) {
    console.error(error);
    panel.replaceChildren(Object.assign(element('p', 'failure', messageOf(error)), { role: 'alert' }));
  }
}

tabList.onkeydown = (event) => {
  const from = tabs.indexOf(event.target as HTMLButtonElement);
  const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const tab = tabs.at(to % tabs.length)!;
  tab.focus();
  tab.click();
};

tabList.append(...tabs);
addEventListener('hashchange', () => void showChosenPanel());
void showChosenPanel();
