// A bot plays whole Expeditions by the guide. The figures are of the game's own time, so they do not depend on the machine.
import { ChooseMode, createSimulation, Expedition, gamePlugins, hullStateOf, resource } from 'hadal';
import { Bot } from '../../test/support/bot/index.js';
import { freshSeeds, report } from '../harness.js';

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

const runs = [];
for (const seed of new Set([...freshSeeds(), ...freshSeeds()])) {
  const sim = createSimulation({ seed, plugins: gamePlugins.filter(({ name }) => name !== 'life') });
  sim.send(ChooseMode, { mode: 'expedition' });
  const bot = new Bot(sim);
  const isFinished = bot.playUntil(() => bot.timeline.has('find: answer'), 60);
  // Another outpost is nothing new, and nor is a mishap.
  const news = [...bot.timeline].filter(([name]) => !/^(outpost|failed)/.test(name));
  const times = [0, ...news.map(([, time]) => time)];
  const gap = Math.max(...times.slice(1).map((time, n) => time - times[n]));
  const [minutes, travel] = [sim.tick / 64 / 60, bot.travelTicks / sim.tick];
  const hasContracted = isFinished && bot.playUntil(() => resource(sim.world, Expedition).contracts > 0, minutes + 10);
  runs.push({ isFinished, hasContracted, minutes, travel, gap });
  const timeline = [...bot.timeline].map(([name, time]) => `${clock(time)} ${name}`).join(', ');
  console.log(`Seed ${seed}, with ${hullStateOf(sim.world).failures} failures: ${timeline}`);
  await sim.dispose();
}

const all = (part: 'minutes' | 'travel' | 'gap') => runs.map((run) => run[part]);
const finished = runs.filter(({ isFinished }) => isFinished).length;
report({ name: 'seeds that the bot finishes', value: finished, unit: '', atLeast: runs.length });
const contracts = runs.filter(({ hasContracted }) => hasContracted).length;
report({ name: 'first contracts that it fulfils', value: contracts, unit: '', atLeast: runs.length });
report({ name: 'the shortest run', value: Math.min(...all('minutes')), unit: 'min', atLeast: 25 });
report({ name: 'the most plain travel', value: 100 * Math.max(...all('travel')), unit: '%', atMost: 33.3 });
report({ name: 'the longest wait for something new', value: Math.max(...all('gap')), unit: 's', atMost: 180 });
