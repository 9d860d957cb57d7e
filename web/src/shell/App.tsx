import { useSignalEffect } from "@preact/signals";
import type { FunctionComponent } from "preact";

import { outline, titleOf } from "../scenario/outline.ts";
import { downloadText } from "../scenario/snapshot.ts";
import { Day } from "../screens/Day.tsx";
import { Field } from "../screens/Field.tsx";
import { Foes } from "../screens/Foes.tsx";
import { Party } from "../screens/Party.tsx";
import { Report } from "../screens/Report.tsx";
import { Rules } from "../screens/Rules.tsx";
import { Source } from "../screens/Source.tsx";
import { Tools } from "../screens/tools/Tools.tsx";
import { id } from "../store/file.ts";
import { notice } from "../store/notice.ts";
import { unsaved } from "../store/storage.ts";
import { goTo, type Screen, screen, SCREENS } from "../ui/navigation.ts";
import { capitalized } from "../ui/words.ts";
import { Header } from "./Header.tsx";
import { Verdict } from "./Verdict.tsx";

const VIEWS: Record<Screen, FunctionComponent> = { Party, Foes, Field, Day, Rules, Tools, Report, Text: Source };
const NOTICE_MS = 7_000;

export function App() {
  return (
    <>
      <Header />
      <nav aria-label="Screens">
        {SCREENS.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === screen.value ? "page" : undefined}
            onClick={() => goTo(name)}
          >
            {name}
          </button>
        ))}
      </nav>
      <Verdict />
      <main aria-label={screen.value}>
        <StorageWarning />
        <View />
      </main>
      <footer>
        Includes material from the System Reference Document 5.2.1 by Wizards of the Coast LLC, under CC BY 4.0. See the{" "}
        <a href="NOTICE.txt">notice</a>. Bloodied is under the <a href="LICENSE-MIT.txt">MIT</a> or{" "}
        <a href="LICENSE-APACHE.txt">Apache</a> licence, and the libraries of its{" "}
        <a href="licenses-engine.txt">engine</a> and its <a href="licenses-page.txt">page</a> under their own.
      </footer>
      <Notice />
    </>
  );
}

function View() {
  const Shown = VIEWS[screen.value];
  if (outline.value || screen.value === "Text") return <Shown key={id.value} />;
  return (
    <section class="card">
      <h2>The text has a mistake</h2>
      <p>The forms come back once it can be read. Mend it, or undo the last change.</p>
      <button type="button" class="primary" onClick={() => goTo("Text")}>
        Go to the text
      </button>
    </section>
  );
}

function StorageWarning() {
  const files = Object.entries(unsaved.value);
  if (files.length === 0) return null;
  return (
    <p class="caution actions" role="alert">
      This browser's storage is full or switched off, so your latest changes last only as long as this tab. Remove an
      encounter to make room, or keep the file.
      {files.map(([fileId, { text }]) => (
        <button key={fileId} type="button" onClick={() => downloadText(text)}>
          Download {titleOf(text)}
        </button>
      ))}
    </p>
  );
}

function Notice() {
  const now = notice.value;
  const dismiss = () => (notice.value = undefined);
  useSignalEffect(() => {
    const timer = notice.value && !notice.value.isFault ? setTimeout(dismiss, NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  });
  return (
    <div class="notice" role="status">
      {now && (
        <p class={now.isFault ? "fault" : undefined}>
          {capitalized(now.text)}
          <button type="button" class="quiet icon" aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
