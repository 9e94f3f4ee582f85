import { element, isLocalPlayer, setAttribute, setShown, setText, type Panel } from '../../public-view.js';
import { events, findPlayer, resource, send, TICKS_PER_SECOND, type World } from '../../public.js';
import { ChooseMode, SkipLessons } from '../commands.js';
import { FindTaken, HullFailed, hullStateOf, LESSONS, Training } from '../components.js';
import { FINDS } from '../find-plans.js';
import { isExpedition } from '../finds.js';
import { keysFor } from './keys.js';
import { actionButton } from './parts.js';
import { promptFor, type Prompt } from './prompts.js';
import { expeditionStyles } from './styles.js';
import { describeReward, metres } from './wording.js';

const CARD_TICKS = 9 * TICKS_PER_SECOND;

/** One line, rewritten only when its words change, since a screen reader speaks each change. */
function createPromptLine() {
  const node = Object.assign(element('p', 'quest-prompt'), { role: 'status' });
  let shown = '';
  const toNodes = (part: Prompt[number]): (string | Node)[] =>
    typeof part === 'string' ? [part] : part.map((key) => element('kbd', 'key', key));
  return {
    node,
    show(prompt: Prompt): void {
      if (shown === (shown = prompt.join())) return;
      node.replaceChildren(...prompt.flatMap(toNodes));
    },
  };
}

/** News, for a few seconds, of anyone's find, since all get its reward, or of the local player's hull failing. */
function createCard(world: World) {
  const node = Object.assign(element('div', 'quest-card'), { role: 'status', hidden: true });
  let until = 0;
  function tell(heading: string, text: string, footing: string): void {
    node.replaceChildren(element('strong', '', heading), element('p', '', text), element('p', 'quest-reward', footing));
    until = world.tick + CARD_TICKS;
  }
  return {
    node,
    show(): void {
      for (const { name, isLast } of events(world, FindTaken)) {
        const { title, text, reward } = FINDS[name];
        if (!isLast) tell(title, text, describeReward(reward));
      }
      for (const { entity, cause } of events(world, HullFailed)) {
        if (!isLocalPlayer(world, entity)) continue;
        const reason = cause === 'lava' ? 'The lava was too much for it.' : 'That was too deep for it.';
        tell('The hull failed', `${reason} You are back in safe water.`, 'Your finds and tunnels are as you left them');
      }
      setShown(node, world.tick < until);
    },
  };
}

function createWarning(world: World) {
  const text = Object.assign(element('strong', ''), { role: 'alert' });
  const bar = element('div', 'bar');
  const node = element('div', 'quest-warning', text, element('div', 'track', bar));
  return {
    node,
    show(): void {
      const { cause, strain, rating } = hullStateOf(world);
      setShown(node, cause !== undefined);
      if (!cause) return;
      const advice = cause === 'lava' ? 'get out of the lava' : `rise above ${metres(rating)}`;
      const key = keysFor(world, 'Rise').join();
      setText(text, `Hull straining: ${advice}${key && ` (${key})`}`);
      bar.style.transform = `scaleX(${strain.toFixed(2)})`;
    },
  };
}

/** Says one thing at a time: a warning, or else news, or else what to do next. */
export const guidePanel: Panel = {
  name: 'guide',
  dock: 'top',
  create({ world }) {
    const [line, card, warning] = [createPromptLine(), createCard(world), createWarning(world)];
    const count = element('span', 'label');
    const choices = element(
      'div',
      'quest-choices',
      count,
      actionButton('Skip lessons', () => send(world, SkipLessons, {})),
      actionButton('Play Sandbox instead', () => send(world, ChooseMode, { mode: 'sandbox' })),
    );
    const advice = element('div', 'quest-advice', line.node, choices);
    const guide = element('div', 'quest-guide', warning.node, card.node, advice);
    const node = element('div', 'quest', element('style', '', expeditionStyles), guide);

    function show(): void {
      const { step } = resource(world, Training);
      const isPlaying = isExpedition(world) && findPlayer(world) !== undefined;
      const isTeaching = isPlaying && step < LESSONS.length;
      const root = node.closest<HTMLElement>('.hadal-game');
      const isStraining = isPlaying && hullStateOf(world).cause !== undefined;
      const isTelling = isPlaying && !card.node.hidden;
      const state = isStraining ? 'straining' : isTeaching ? 'teaching' : isTelling ? 'telling' : '';
      if (root) setAttribute(root, 'data-quest', state);
      setShown(guide, isPlaying);
      if (guide.hidden) return;
      warning.show();
      card.show();
      const prompt = promptFor(world);
      line.show(prompt);
      setShown(advice, prompt.length > 0 && warning.node.hidden && card.node.hidden);
      setShown(choices, isTeaching);
      setText(count, `${step + 1} of ${LESSONS.length}`);
    }
    return { node, show };
  },
};
