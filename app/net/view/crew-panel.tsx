import { useRef } from 'preact/hooks';
import { useFrame, usePolled } from '../../../systems/ui/frames.js';
import { definePanel, noticesOf, useGame } from '../../../systems/ui/game.js';
import { crewOf, describeRange } from './crew.js';

/** The nearest are listed, and the rest counted. */
const MOST_LISTED = 4;
const NEWS_SECONDS = 4;

/** Tells of those who come and go. */
function useArrivals(): void {
  const { world } = useGame();
  const known = useRef<Map<number, string> | undefined>(undefined);
  useFrame((isPollDue) => {
    if (!isPollDue) return;
    const present = crewOf(world).filter(({ isAway, isLocal }) => !isAway && !isLocal);
    const now = new Map(present.map(({ id, name }) => [id, name]));
    const before = known.current ?? now;
    // The marks keep a name that runs right to left from reordering the sentence.
    const tell = (name: string, text: string) =>
      noticesOf(world).show('crew', `\u2068${name}\u2069 ${text}`, { seconds: NEWS_SECONDS });
    for (const [id, name] of before) if (!now.has(id)) tell(name, 'has left.');
    for (const [id, name] of now) if (!before.has(id)) tell(name, 'has joined.');
    known.current = now;
  });
}

function Crew() {
  const { world } = useGame();
  useArrivals();
  const others = usePolled(() =>
    crewOf(world)
      .filter(({ isAway, isLocal }) => !isAway && !isLocal)
      .sort((a, b) => a.range - b.range)
      .map(({ name, range }) => [name, describeRange(range)]),
  );
  if (others.length === 0) return null;
  return (
    <ul aria-label="Other players">
      {others.slice(0, MOST_LISTED).map(([name, range]) => (
        <li>
          <bdi>{name}</bdi>
          <span>{range}</span>
        </li>
      ))}
      {others.length > MOST_LISTED && (
        <li>
          <span>and {others.length - MOST_LISTED} more</span>
        </li>
      )}
    </ul>
  );
}

export const crewPanel = definePanel({ name: 'hadal:crew', class: 'hadal-crew', View: Crew });
