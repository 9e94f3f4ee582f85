import { useLayoutEffect, useRef } from 'preact/hooks';
import { chosenPart, look, outline } from './drafts.js';
import { reveal } from './editor.js';
import { isWithin, type Part } from './outline.js';

/** Levels that begin unfolded. */
const OPEN_LEVELS = 2;

interface TreeRow {
  part: Part;
  parent?: Part;
  level: number;
  /** Absent if it has nothing to unfold. */
  isOpen?: boolean;
}

/** What holds the chosen part is always unfolded. */
function rowsOf(part: Part, chosen: Part, level = 1, parent?: Part): TreeRow[] {
  if (part.parts.length === 0) return [{ part, parent, level }];
  const holdsChosen = part !== chosen && isWithin(chosen.id, part.id);
  const isOpen = holdsChosen || (look.value.toggled.get(part.id) ?? (level <= OPEN_LEVELS && part.id !== '/look'));
  const inner = isOpen ? part.parts.flatMap((each) => rowsOf(each, chosen, level + 1, part)) : [];
  return [{ part, parent, level, isOpen }, ...inner];
}

function choose(part: Part | undefined, isOpen?: boolean): void {
  if (!part) return;
  const toggled = new Map(look.value.toggled);
  // Those that the cursor unfolded stay so, or rows would move from under the pointer.
  for (const row of rowsOf(outline.value!, chosenPart.value!)) if (row.isOpen) toggled.set(row.part.id, true);
  if (isOpen !== undefined) toggled.set(part.id, isOpen);
  look.set({ chosen: part.id, toggled });
  reveal(part.node.offset);
}

/** The recipe's nodes. The chosen one is the one at the editor's cursor. */
export function Tree() {
  const tree = useRef<HTMLDivElement>(null);
  const [root, chosen] = [outline.value, chosenPart.value];
  const rows = root ? rowsOf(root, chosen!) : [];
  const place = rows.findIndex(({ part }) => part === chosen);

  useLayoutEffect(() => {
    const row = tree.current?.children[place] as HTMLElement | undefined;
    if (!row) return;
    // Not `scrollIntoView`, which would also scroll the editor out of sight on a small screen.
    const { scrollTop, clientHeight } = tree.current!;
    const top = Math.min(row.offsetTop, Math.max(scrollTop, row.offsetTop + 2 * row.offsetHeight - clientHeight));
    tree.current!.scrollTop = top;
  }, [chosen?.id]);

  function onKeyDown(event: KeyboardEvent): void {
    const { part, parent, isOpen } = rows[place];
    const act = {
      ArrowDown: () => choose(rows[place + 1]?.part),
      ArrowUp: () => choose(rows[place - 1]?.part),
      ArrowRight: () => (isOpen ? choose(part.parts[0]) : choose(part, true)),
      ArrowLeft: () => (isOpen ? choose(part, false) : choose(parent)),
      Home: () => choose(root),
      End: () => choose(rows.at(-1)!.part),
      Enter: () => reveal(part.node.offset + 1, true),
    }[event.key];
    if (!act || event.altKey || event.metaKey) return;
    event.preventDefault();
    act();
  }

  if (!root) return null;
  return (
    <div
      class="hadal-recipe-tree"
      role="tree"
      aria-label="Nodes"
      aria-activedescendant={`node-${place}`}
      tabIndex={0}
      ref={tree}
      onKeyDown={onKeyDown}
    >
      {rows.map(({ part, level, isOpen }, n) => (
        <div
          key={part.id}
          id={`node-${n}`}
          role="treeitem"
          aria-level={level}
          aria-expanded={isOpen}
          aria-selected={n === place}
          title={`${part.label} ${part.detail}`}
          style={{ '--level': level }}
          onClick={({ target }) => choose(part, (target as Element).matches('i') || n === place ? !isOpen : true)}
        >
          <i aria-hidden="true" />
          {part.label} <span>{part.detail}</span>
        </div>
      ))}
    </div>
  );
}
