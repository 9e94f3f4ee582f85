import { useRef, useState } from 'preact/hooks';
import {
  Button,
  ConfirmButton,
  definePanel,
  Icon,
  Keys,
  layersOf,
  noticesOf,
  Progress,
  useFrame,
  useGame,
  usePolled,
} from '../../../public-view.js';
import { isGuestCopy, send, TICKS_PER_SECOND, type World } from '../../../public.js';
import { ChooseMode, SkipLessons } from '../../commands.js';
import { hullStateOf } from '../../components.js';
import { lessonsIn } from '../../teach-controls.js';
import { openLogbook } from '../logbook/layer.js';
import { isPlaying, lessonOf } from '../playing.js';
import { LEAVING } from '../wording.js';
import type { Advice, Prompt } from './advice.js';
import { adviceOf, askForHint } from './guidance.js';
import { briefsIn, storiesIn, type Brief, type Story } from './news.js';
import { strainWarning } from './warnings.js';

const STORY_TICKS = 9 * TICKS_PER_SECOND;
const BRIEF_TICKS = 5 * TICKS_PER_SECOND;
const MOST_BRIEFS = 2;
const FOLD = 'M7 14l5-5 5 5';
const UNFOLD = 'M7 10l5 5 5-5';

/** Gives a reader of the latest news. Its time runs only while the guide can be seen. Under a layer, notices tell of the hull. */
function useNews(world: World): () => { story?: Story; briefs: Brief[] } {
  const state = useRef({
    tick: world.tick,
    /** Ticks for which the guide has been on show, by which `until` counts. */
    shown: 0,
    story: undefined as { item: Story; until: number } | undefined,
    briefs: [] as { item: Brief; until: number }[],
  }).current;
  const isCovered = () => layersOf(world).top !== undefined;
  useFrame(() => {
    if (!isCovered()) state.shown += world.tick - state.tick;
    state.tick = world.tick;
    if (!isPlaying(world)) return;
    for (const item of storiesIn(world)) {
      state.story = { item, until: state.shown + STORY_TICKS };
      if (item.isFailure && isCovered())
        noticesOf(world).show('hull', `${item.heading}. ${item.text}`, { holds: isCovered });
    }
    for (const item of briefsIn(world)) {
      if (lessonOf(world)) break;
      const fresh = state.briefs.filter(({ until }) => until > state.shown);
      // One that is renewed keeps its line, or two would keep changing places.
      const line = fresh.findIndex((each) => each.item.topic === item.topic);
      fresh[line < 0 ? fresh.length : line] = { item, until: state.shown + BRIEF_TICKS };
      state.briefs = fresh.slice(-MOST_BRIEFS);
    }
    const warning = isCovered() && strainWarning(world);
    const holds = () => isCovered() && isPlaying(world) && strainWarning(world) === warning;
    if (warning) noticesOf(world).warn('hull', warning, { holds });
  });
  const isFresh = ({ until }: { until: number }) => until > state.shown && isPlaying(world);
  return () => ({
    story: state.story && isFresh(state.story) ? state.story.item : undefined,
    briefs: state.briefs.filter(isFresh).map(({ item }) => item),
  });
}

const Words = ({ prompt }: { prompt: Prompt }) => (
  <>{prompt.map((part) => (typeof part === 'string' ? part : <Keys names={part.controls} />))}</>
);

function Danger({ prompt }: { prompt: Prompt }) {
  const { world } = useGame();
  const strain = usePolled(() => (isPlaying(world) ? Math.round(100 * hullStateOf(world).strain) / 100 : 0));
  return (
    <div class="hadal-quest-card hadal-quest-warning">
      <strong role="alert">
        <Words prompt={prompt} />
      </strong>
      <Progress label="Strain on the hull" share={strain} />
    </div>
  );
}

/** Such as "2 of 6", until the lessons are over. */
function placeInLessons(world: World): string | undefined {
  const [lesson, lessons] = [lessonOf(world), lessonsIn(world)];
  return lesson && `${lessons.indexOf(lesson) + 1} of ${lessons.length}`;
}

function LessonChoices({ step }: { step: string }) {
  const { world } = useGame();
  return (
    <div class="hadal-row hadal-quest-choices">
      <span class="hadal-detail">{step}</span>
      <Button onPress={() => send(world, SkipLessons, {})}>Skip lessons</Button>
      {!isGuestCopy(world) && (
        <ConfirmButton {...LEAVING} onPress={() => send(world, ChooseMode, { mode: 'sandbox' })}>
          Play Sandbox instead
        </ConfirmButton>
      )}
    </div>
  );
}

function Offer({ offer }: Pick<Advice, 'offer'>) {
  const { world } = useGame();
  if (offer === 'hint') return <Button onPress={() => askForHint(world)}>Hint</Button>;
  return offer ? (
    <Button look="primary" onPress={() => openLogbook(world)}>
      Workshop
    </Button>
  ) : null;
}

type Spoken = Pick<Advice, 'heading' | 'prompt' | 'warning' | 'offer'>;

/** One thing at a time: a warning, or else news, or else what to do next. */
function Card({ advice, story, step }: { advice?: Spoken; story?: Story; step?: string }) {
  const [isFolded, setFolded] = useState(false);
  if (advice?.warning === 'danger') return <Danger prompt={advice.prompt} />;
  const news = advice?.warning ? undefined : story;
  if (!news && !advice) return null;
  const isTeaching = step !== undefined;
  const look = news ? 'news' : (advice!.warning ?? (isTeaching ? 'lesson' : 'advice'));
  const isShut = look === 'advice' && isFolded;
  // News and prompts share their live region, or a screen reader would miss the change from one to the other.
  // The heading counts tonnes, so it stays out of that.
  return (
    <div class={`hadal-quest-card hadal-quest-${look}`}>
      <div class="hadal-grow">
        {!news && !isTeaching && <span class="hadal-quest-heading">{advice!.heading}</span>}
        <div role="status">
          {news ? (
            <>
              <strong>{news.heading}</strong>
              <p>{news.text}</p>
              <p class="hadal-quest-reward">{news.footing}</p>
            </>
          ) : (
            <p hidden={isShut}>
              <Words prompt={advice!.prompt} />
            </p>
          )}
        </div>
        {isTeaching && <LessonChoices step={step} />}
      </div>
      {look === 'advice' && !isShut && <Offer offer={advice!.offer} />}
      {look === 'advice' && (
        <Button
          look="quiet"
          class="hadal-quest-fold"
          label={isShut ? 'Unfold the guide' : 'Fold the guide'}
          onPress={() => setFolded(!isShut)}
        >
          <Icon path={isShut ? UNFOLD : FOLD} />
        </Button>
      )}
    </div>
  );
}

/** Without its targets, which move. */
function spoken(advice: Advice | undefined): Spoken | undefined {
  return advice && { heading: advice.heading, prompt: advice.prompt, warning: advice.warning, offer: advice.offer };
}

function Guide() {
  const { world } = useGame();
  const latestNews = useNews(world);
  const { advice, story, briefs, step, isOn } = usePolled(() => ({
    isOn: isPlaying(world),
    advice: spoken(adviceOf(world)),
    step: placeInLessons(world),
    ...latestNews(),
  }));
  if (!isOn) return null;
  return (
    <>
      <Card {...{ advice, story, step }} />
      <div class="hadal-quest-briefs" role="log">
        {briefs.map(({ topic, text, isWarning }) => (
          <p key={topic} data-warning={isWarning}>
            {text}
          </p>
        ))}
      </div>
    </>
  );
}

export const guidePanel = definePanel({ name: 'guide', dock: 'top', class: 'hadal-quest-guide', View: Guide });
