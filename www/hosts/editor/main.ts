// The entry of the script that holds CodeMirror, which loads when an editor is first shown.

import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { python } from '@codemirror/lang-python';
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { Annotation, Compartment, countColumn, EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Editor, EditorContent, MakeEditor } from '../../tools/code/editor';

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--term-6)' },
  { tag: tags.string, color: 'var(--term-3)' },
  { tag: tags.comment, color: 'var(--muted)' },
]);

const LANGUAGES = { python: [python(), indentUnit.of('    ')], javascript: [javascript(), indentUnit.of('  ')] };
const fromOutside = Annotation.define<boolean>();
const wrongLine = Decoration.line({ class: 'wrong-line' });

function markOf(line: number | undefined): Extension {
  return EditorView.decorations.compute(['doc'], ({ doc }) =>
    line && line <= doc.lines ? Decoration.set(wrongLine.range(doc.line(line).from)) : Decoration.none,
  );
}

/** The rest of a wrapped line hangs under its start, so that indentation stays plain. */
const hanging = EditorView.decorations.compute(['doc'], ({ doc, tabSize }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => {
    const { from, text } = doc.line(index + 1);
    const columns = countColumn(text, tabSize, Math.max(0, text.search(/\S/))) + 2;
    return Decoration.line({ attributes: { style: `--hang:${Math.min(columns, 18)}ch` } }).range(from);
  });
  return Decoration.set(lines);
});

const makeEditor: MakeEditor = (root, onInput): Editor => {
  const mark = new Compartment();
  let shown: EditorContent | undefined;
  const stateOf = (content: EditorContent): EditorState =>
    EditorState.create({
      doc: content.text,
      extensions: [
        lineNumbers(),
        EditorView.lineWrapping,
        hanging,
        history(),
        indentOnInput(),
        bracketMatching(),
        syntaxHighlighting(colours),
        // Esc and then Tab leaves the editor.
        keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
        LANGUAGES[content.language],
        mark.of(markOf(content.wrongLine)),
        EditorView.contentAttributes.of({ 'aria-label': 'Code', 'aria-describedby': 'code-error', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || !shown || transactions.some((one) => one.annotation(fromOutside))) return;
          shown = { ...shown, text: state.doc.toString() };
          onInput(shown.text);
        }),
      ],
    });
  const view = new EditorView({ root });
  // A fault's message or a phone's keyboard takes room from the editor.
  new ResizeObserver(() => view.hasFocus && view.dispatch({ scrollIntoView: true })).observe(view.dom);
  return {
    element: view.dom,
    show(content) {
      const before = shown;
      shown = content;
      if (content.key !== before?.key) return view.setState(stateOf(content));
      if (content.text !== before.text)
        view.dispatch({
          changes: { from: 0, to: view.state.doc.length, insert: content.text },
          annotations: fromOutside.of(true),
        });
      if (content.wrongLine === before.wrongLine) return;
      view.dispatch({ effects: mark.reconfigure(markOf(content.wrongLine)) });
      const { doc } = view.state;
      // While someone types, the text stays where it is.
      if (content.wrongLine && content.wrongLine <= doc.lines && !view.hasFocus)
        view.dispatch({ effects: EditorView.scrollIntoView(doc.line(content.wrongLine).from, { y: 'nearest' }) });
    },
  };
};

Object.assign(document.currentScript ?? {}, { plyground: makeEditor });
