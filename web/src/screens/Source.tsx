// The scenario file itself, with its errors in place.

import { standardKeymap, toggleComment } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Problem } from "../engine/answers.ts";
import { live } from "../scenario/live.ts";
import { downloadScenario, snapshot } from "../scenario/snapshot.ts";
import { change, MAX_LENGTH, text, TOO_LONG } from "../store/file.ts";
import { fail } from "../store/notice.ts";

/** Typing with no longer pause than this is undone as one. */
const PAUSE_MS = 800;
const fromTheFile = Annotation.define<boolean>();

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--easy)" },
  { tag: tags.number, color: "var(--trivial)" },
  { tag: tags.atom, color: "var(--accent)", fontWeight: "600" },
]);

function located({ message, place }: Problem, severity: Diagnostic["severity"], document: Text): Diagnostic[] {
  if (place?.file !== snapshot.peek().source.file) return [];
  const line = document.line(Math.min(place.line, document.lines));
  // Columns count characters, and the editor counts UTF-16 units.
  const offset = (column: number) =>
    line.from +
    Array.from(line.text)
      .slice(0, column - 1)
      .join("").length;
  return [{ from: offset(place.column), to: offset(Math.max(place.column, place.end_column)), severity, message }];
}

function saveTyping() {
  let [gesture, lastKey] = [{}, 0];
  return EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (!docChanged || transactions.some((each) => each.annotation(fromTheFile))) return;
    if (performance.now() - lastKey > PAUSE_MS) gesture = {};
    lastKey = performance.now();
    change(state.doc.toString(), gesture);
  });
}

const refuseTooMuch = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length > MAX_LENGTH) fail(TOO_LONG);
  return newDoc.length <= MAX_LENGTH;
});

/** Replaces only what differs, so that the cursor stays where it is. */
function follow(view: EditorView, scenario: string): void {
  const [old, next] = [view.state.doc.toString(), view.state.toText(scenario).toString()];
  if (old === next) return;
  let [start, end] = [0, 0];
  while (old[start] === next[start]) start++;
  while (end < Math.min(old.length, next.length) - start && old.at(-1 - end) === next.at(-1 - end)) end++;
  view.dispatch({
    changes: { from: start, to: old.length - end, insert: next.slice(start, next.length - end) },
    annotations: fromTheFile.of(true),
  });
}

function mount(parent: HTMLElement): () => void {
  const view = new EditorView({
    parent,
    doc: text.peek(),
    extensions: [
      lineNumbers(),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scenario file" }),
      keymap.of([...standardKeymap, { key: "Mod-/", run: toggleComment }]),
      StreamLanguage.define(toml),
      syntaxHighlighting(colours),
      refuseTooMuch,
      saveTyping(),
    ],
  });
  let isArriving = true;
  function refresh() {
    follow(view, text.value);
    const { problem, warnings = [] } = live.value;
    const errors = problem ? located(problem, "error", view.state.doc) : [];
    view.dispatch(
      setDiagnostics(view.state, [...errors, ...warnings.flatMap((each) => located(each, "warning", view.state.doc))]),
    );
    if (isArriving && errors[0]) {
      view.dispatch({
        selection: { anchor: errors[0].from },
        effects: EditorView.scrollIntoView(errors[0].from, { y: "center" }),
      });
    }
    isArriving = false;
  }
  // The editor takes no change while it is telling of one.
  const stop = effect(() => {
    void [text.value, live.value];
    queueMicrotask(() => untracked(refresh));
  });
  return () => {
    stop();
    view.destroy();
  };
}

export function Source() {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mount(holder.current as HTMLElement), []);
  return (
    <section class="card">
      <div class="heading">
        <h2>The scenario file</h2>
        <button type="button" onClick={downloadScenario}>
          Download
        </button>
      </div>
      <p class="muted">The forms read and write this text, and keep your comments. It can say much that they cannot.</p>
      <div ref={holder} class="editor" />
    </section>
  );
}
