import { useRef } from 'preact/hooks';
import {
  Button,
  ConfirmButton,
  definePanel,
  isLocalPlayer,
  Keys,
  layersOf,
  noticesOf,
  Progress,
  useFrame,
  useGame,
  usePolled,
} from '../../public-view.js';
import { events, isGuestCopy, resource, send, TICKS_PER_SECOND, type World } from '../../public.js';
import { ChooseMode, SkipLessons } from '../commands.js';
import { HullFailed, hullStateOf, LESSONS, Training, type FailureCause } from '../components.js';
import { FindTaken } from '../finds/components.js';
import { FINDS } from '../finds/plans.js';
import { keysFor } from './keys.js';
import { isPlaying } from './playing.js';
import { promptFor, type Prompt } from './prompts.js';
import { describeReward, LEAVING, metres } from './wording.js';

const NEWS_TICKS = 9 * TICKS_PER_SECOND;

interface News {
  heading: string;
  text: string;
  footing: string;
}

const failureNews = (cause: FailureCause): News => ({
  heading: 'The hull failed',
  text: `${cause === 'lava' ? 'The lava was too much for it.' : 'That was too deep for it.'} You are back in safe water.`,
  footing: 'Your finds and tunnels are as you left them',
});

function warningFor(world: World): string | undefined {
  const { cause, rating } = hullStateOf(world);
  return cause && `Hull straining: ${cause === 'lava' ? 'get out of the lava' : `rise above ${metres(rating)}`}`;
}

/**
 * Gives a reader of the latest news: of anyone's find, since all get its reward, or of the local player's hull failing.
 * Its time runs only while the guide can be seen. While a layer covers that, notices tell of the hull.
 */
function useNews(world: World): () => News | undefined {
  const state = useRef({ news: undefined as News | undefined, ticksLeft: 0, tick: world.tick }).current;
  const tell = (news: News) => Object.assign(state, { news, ticksLeft: NEWS_TICKS });
  const isCovered = () => layersOf(world).top !== undefined;
  useFrame(() => {
    if (!isCovered()) state.ticksLeft -= world.tick - state.tick;
    state.tick = world.tick;
    if (!isPlaying(world)) return;
    for (const { name, isLast } of events(world, FindTaken)) {
      const { title, text } = FINDS[name];
      if (!isLast) tell({ heading: title, text, footing: '' });
    }
    for (const { entity, cause } of events(world, HullFailed)) {
      if (!isLocalPlayer(world, entity)) continue;
      const news = failureNews(cause);
      tell(news);
      if (isCovered()) noticesOf(world).show('hull', `${news.heading}. ${news.text}`, { holds: isCovered });
    }
    const warning = isCovered() && warningFor(world);
    const holds = () => isCovered() && isPlaying(world) && warningFor(world) === warning;
    if (warning) noticesOf(world).warn('hull', warning, { holds });
  });
  return () => (state.ticksLeft > 0 ? state.news : undefined);
}

function Warning({ text }: { text: string }) {
  const { world } = useGame();
  const strain = usePolled(() => (isPlaying(world) ? Math.round(100 * hullStateOf(world).strain) / 100 : 0));
  return (
    <div class="hadal-quest-warning">
      <strong role="alert">{text}</strong>
      <Progress label="Strain on the hull" share={strain} />
    </div>
  );
}

function LessonChoices({ step }: { step: number }) {
  const { world } = useGame();
  return (
    <div class="hadal-row hadal-quest-choices">
      <span class="hadal-detail">{`${step + 1} of ${LESSONS.length}`}</span>
      <Button onPress={() => send(world, SkipLessons, {})}>Skip lessons</Button>
      {!isGuestCopy(world) && (
        <ConfirmButton {...LEAVING} onPress={() => send(world, ChooseMode, { mode: 'sandbox' })}>
          Play Sandbox instead
        </ConfirmButton>
      )}
    </div>
  );
}

/** One thing at a time: a warning, or else news, or else what to do next. */
function read(world: World, news: News | undefined): { warning?: string; news?: News; prompt?: Prompt; step?: number } {
  if (!isPlaying(world)) return {};
  const warning = warningFor(world);
  if (warning) return { warning: [warning, ...keysFor(world, 'Rise').map((key) => `(${key})`)].join(' ') };
  return news ? { news } : { prompt: promptFor(world), step: resource(world, Training).step };
}

function Guide() {
  const { world } = useGame();
  const latestNews = useNews(world);
  const { warning, news, prompt = [], step = Infinity } = usePolled(() => read(world, latestNews()));
  if (warning) return <Warning text={warning} />;
  if (!news && prompt.length === 0) return null;
  const isTeaching = step < LESSONS.length;
  // News and prompts share their live region, or a screen reader would miss the change from one to the other.
  return (
    <div class={news ? 'hadal-quest-news' : isTeaching ? 'hadal-quest-lesson' : 'hadal-quest-advice'}>
      <div role="status">
        {news ? (
          <>
            <strong>{news.heading}</strong>
            <p>{news.text}</p>
            <p class="hadal-quest-reward">{news.footing}</p>
          </>
        ) : (
          <p>{prompt.map((part) => (typeof part === 'string' ? part : <Keys names={part} />))}</p>
        )}
      </div>
      {isTeaching && <LessonChoices step={step} />}
    </div>
  );
}

export const guidePanel = definePanel({ name: 'guide', dock: 'top', class: 'hadal-quest-guide', View: Guide });
