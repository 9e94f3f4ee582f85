// The recipe's text in CodeMirror. The lab's history undoes it, along with the sliders.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  pickedCompletion,
  startCompletion,
  type Completion,
  type CompletionSource,
} from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { json, jsonLanguage } from '@codemirror/lang-json';
import {
  bracketMatching,
  foldGutter,
  foldKeymap,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from '@codemirror/language';
import { Annotation, EditorState, StateEffect, StateField } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  WidgetType,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { effect, untracked } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { suggestionsAt } from './completion.js';
import { checked, chosenPart, look, outline, setText, text, work } from './drafts.js';
import { partAt } from './outline.js';
import type { TextFault } from './text.js';

/** Typing after a pause this long is another step to undo. */
const PAUSE_MILLISECONDS = 1000;

class FaultWidget extends WidgetType {
  constructor(readonly message: string) {
    super();
  }
  override eq({ message }: FaultWidget): boolean {
    return message === this.message;
  }
  toDOM(): HTMLElement {
    return Object.assign(document.createElement('div'), { className: 'hadal-recipe-fault', textContent: this.message });
  }
}

/** Underlines a fault, and explains it under its line. */
function faultMarks({ doc }: EditorState, fault: TextFault | undefined) {
  if (!fault?.place) return Decoration.none;
  const { from, to } = fault.place;
  const widget = Decoration.widget({ widget: new FaultWidget(fault.message), block: true, side: 1 });
  const underline = to > from ? [Decoration.mark({ class: 'hadal-recipe-mistake' }).range(from, to)] : [];
  return Decoration.set([...underline, widget.range(doc.lineAt(from).to)], true);
}

const setFault = StateEffect.define<TextFault | undefined>();
const faultField = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, state }) {
    const found = effects.find((each) => each.is(setFault));
    return found ? faultMarks(state, found.value) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The JSON grammar has no comments, so they are coloured apart. Strings are matched only to be passed over. */
const commentMatcher = new MatchDecorator({
  regexp: /"(?:[^"\\]|\\.)*"|\/\/.*|\/\*.*?\*\//g,
  decoration: ([found]) => (found.startsWith('/') ? Decoration.mark({ class: 'hadal-recipe-comment' }) : null),
});
const comments = ViewPlugin.define(
  (view) => ({
    marks: commentMatcher.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = commentMatcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const complete: CompletionSource = ({ state, pos, explicit }) => {
  const { from, to, options } = suggestionsAt(state.doc.toString(), pos);
  const typed = state.sliceDoc(from, pos);
  if (!explicit && !/^["a-z]/i.test(typed)) return null;
  const applying = (insert: string) => (view: EditorView, completion: Completion) => {
    const selection = { anchor: from + insert.length };
    const annotations = pickedCompletion.of(completion);
    view.dispatch({ changes: { from, to, insert }, selection, annotations, userEvent: 'input.complete' });
    if (insert.endsWith(': ')) startCompletion(view);
  };
  return {
    from: typed.startsWith('"') ? from + 1 : from,
    options: options.map(({ insert, ...words }) => ({ ...words, apply: applying(insert) })),
  };
};

/** Marks a change that came from the work, rather than from the editor's user. */
const isEcho = Annotation.define<true>();
let lastTypedAt = 0;

function report({ transactions, docChanged, selectionSet, state }: ViewUpdate): void {
  if (!(docChanged || selectionSet) || transactions.some((each) => each.annotation(isEcho))) return;
  const isTyping = transactions.every((each) => each.isUserEvent('input.type') || each.isUserEvent('delete'));
  if (!isTyping || performance.now() - lastTypedAt > PAUSE_MILLISECONDS) work.endGesture();
  lastTypedAt = performance.now();
  if (docChanged) setText(state.doc.toString(), isTyping ? 'typing' : undefined);
  if (outline.value) look.set({ chosen: partAt(outline.value, state.selection.main.head).id }, 'cursor');
}

const extensions = [
  json(),
  jsonLanguage.data.of({ commentTokens: { line: '//' } }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: '#8fdcff' },
      { tag: tags.string, color: '#a5e8b5' },
      { tag: [tags.number, tags.bool, tags.null], color: '#ffd166' },
    ]),
  ),
  comments,
  faultField,
  lineNumbers(),
  foldGutter(),
  highlightActiveLine(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ override: [complete], icons: false }),
  keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...foldKeymap]),
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ 'aria-label': 'Recipe text', tabindex: '0' }),
  EditorView.updateListener.of(report),
];

/** The one change that covers all the differences, so that the cursor and the scroll stay where they are. */
function changeBetween(old: string, next: string) {
  const shorter = Math.min(old.length, next.length);
  let [from, kept] = [0, 0];
  while (from < shorter && old[from] === next[from]) from++;
  while (from + kept < shorter && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: next.slice(from, next.length - kept) };
}

let shown: EditorView | undefined;
/** The cursor, folds and scroll, while another tab is open. */
let left: { state: EditorState; scrollTo: StateEffect<unknown> } | undefined;

/** Puts the cursor at a place in the text. Only the editor scrolls, unless it is to take the focus. */
export function reveal(offset: number, takesFocus = false): void {
  const view = shown!;
  const effects = takesFocus ? EditorView.scrollIntoView(offset, { y: 'center' }) : [];
  view.dispatch({ selection: { anchor: offset }, effects, annotations: takesFocus ? [] : isEcho.of(true) });
  if (takesFocus) return view.focus();
  view.requestMeasure({
    read() {
      const { doc } = view.state;
      const at = Math.min(offset, doc.length);
      const indent = doc.lineAt(at).text.search(/\S|$/);
      return {
        top: view.lineBlockAt(at).top - 3 * view.defaultLineHeight,
        left: (indent - 6) * view.defaultCharacterWidth,
      };
    },
    write: (place) => view.scrollDOM.scrollTo(place),
  });
}

function follow(view: EditorView, next: string, fault: TextFault | undefined): void {
  const old = view.state.doc.toString();
  const changes = old === next ? undefined : changeBetween(old, next);
  // An undo made at the keyboard shows what it changed.
  const cursor = changes && view.hasFocus && { selection: { anchor: changes.from + changes.insert.length } };
  view.dispatch({
    changes,
    effects: setFault.of(fault),
    annotations: isEcho.of(true),
    ...cursor,
    scrollIntoView: !!cursor,
  });
}

export function Editor() {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const state = EditorState.create({ doc: text.value, extensions });
    const view = (shown = new EditorView({ parent: holder.current!, state, ...left }));
    let name = left && work.value.name;
    const stop = effect(() => {
      const [next, { fault }, isAnother] = [text.value, checked.value, name !== work.value.name];
      name = work.value.name;
      untracked(() => {
        follow(view, next, fault);
        if (isAnother) reveal(chosenPart.value?.node.offset ?? 0);
      });
    });
    return () => {
      stop();
      left = { state: view.state, scrollTo: view.scrollSnapshot() };
      view.destroy();
    };
  }, []);
  return <div class="hadal-recipe-editor" ref={holder} />;
}
