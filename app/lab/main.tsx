import '../../systems/ui/kit.css';
import './lab.css';
import { signal } from '@preact/signals';
import { render, type ComponentType } from 'preact';
import { useErrorBoundary, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/validation/parse.js';
import { Progress } from '../../systems/ui/controls.js';
import { acceptDrops } from './drops.js';
import { forgetOutcome } from './notices.js';
import { PANELS, type LabPanel } from './panel-list.js';

const panelInAddress = () => PANELS.find(({ name }) => location.hash === `#${name}`) ?? PANELS[0];
const chosen = signal(panelInAddress());

function TabList() {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    document.title = `${chosen.value.title} · Hadal lab`;
    list.current!.querySelector('[aria-selected=true]')!.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });

  function move(event: KeyboardEvent): void {
    const tabs = [...list.current!.querySelectorAll('button')];
    const from = tabs.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const tab = tabs.at(to % tabs.length)!;
    tab.focus();
    tab.click();
  }

  return (
    <div role="tablist" aria-label="Experiments" ref={list} onKeyDown={move}>
      {PANELS.map((panel) => (
        <button
          id={`tab-${panel.name}`}
          role="tab"
          aria-selected={panel === chosen.value}
          tabIndex={panel === chosen.value ? 0 : -1}
          onClick={() => (location.hash = panel.name)}
        >
          {panel.title}
        </button>
      ))}
    </div>
  );
}

function LoadedPanel({ panel }: { panel: LabPanel }) {
  const [loaded, setLoaded] = useState<{ default?: ComponentType; failure?: unknown }>({});
  const [thrown] = useErrorBoundary((error) => console.error(error)) as [unknown, unknown];
  useLayoutEffect(() => void panel.load().then(setLoaded, (failure: unknown) => setLoaded({ failure })), []);
  const { default: View, failure = thrown } = loaded;
  if (!failure) return View ? <View /> : <Progress label={`Loading ${panel.title}`} />;
  return (
    <p class="hadal-error hadal-lab-failure" role="alert">
      This tab could not open. {messageOf(failure)}
    </p>
  );
}

const Lab = () => (
  <div class="hadal-lab">
    <header>
      <h1>
        Hadal <span>lab</span>
      </h1>
      <TabList />
      <a href="./">Back to the game</a>
    </header>
    <main>
      <div role="tabpanel" aria-labelledby={`tab-${chosen.value.name}`}>
        <LoadedPanel key={chosen.value.name} panel={chosen.value} />
      </div>
    </main>
  </div>
);

addEventListener('hashchange', () => {
  forgetOutcome();
  chosen.value = panelInAddress();
});
acceptDrops(() => chosen.value.name);
render(<Lab />, document.body.appendChild(document.createElement('div')));
