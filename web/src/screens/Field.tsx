import { useSignal } from "@preact/signals";

import { defaults, wordsFor } from "../engine/library.ts";
import { bringBack, setAside } from "../scenario/aside.ts";
import { remove, set, together } from "../scenario/edit.ts";
import { blankMap, writeMap } from "../scenario/map.ts";
import { at, flagAt, numberAt, type Path, textAt, wordAt } from "../scenario/outline.ts";
import { fightersIn, fights, sideNames } from "../scenario/sides.ts";
import { Amount, Choice, Rows, Segments, Switch } from "../ui/controls.tsx";
import { MapPainter } from "./MapPainter.tsx";
import { Objective } from "./Objective.tsx";

export function Field() {
  const chosen = useSignal("");
  const stage = fights().find((each) => String(each) === chosen.value);
  const field = stage === undefined ? ["field"] : ["stage", stage, "field"];
  const sides = stage === undefined ? sideNames() : fightersIn(stage);
  const isShared = stage !== undefined && at(field) === undefined;
  const options = fights().map(
    (each, place) => [String(each), `Fight ${place + 1}: ${fightersIn(each).slice(1).join(", ")}`] as const,
  );
  // A map that a whole day shares has start squares for the sides of one fight, in order.
  const camps =
    stage === undefined && fights().length > 0
      ? fightersIn(fights()[0] ?? 0).map((side, place) => (place === 0 ? side : "foes"))
      : sides;
  return (
    <>
      <section class="card">
        <div class="heading">
          <h2>The field</h2>
          {options.length > 0 && (
            <Choice
              label="Which fight"
              bare
              value={String(stage ?? "")}
              options={[["", "All day"], ...options]}
              onChange={(to) => (chosen.value = to)}
            />
          )}
        </div>
        {stage !== undefined && (
          <Switch
            label="This fight has a field of its own"
            value={!isShared}
            onChange={(isOwn) => (isOwn ? bringBack(field, { distance: defaults().distance }) : setAside(field))}
          />
        )}
        {!isShared && <Ground key={stage} field={field} camps={camps.slice(0, 9)} />}
      </section>
      <section class="card">
        <h2>Objectives</h2>
        <p class="muted">
          Beating every enemy always wins.
          {stage !== undefined && " What is set here replaces a side's objective for this fight."}
        </p>
        <Rows of={sides}>
          {(side) => (
            <Objective
              key={side}
              side={side}
              sides={sides}
              field={isShared ? ["field"] : field}
              path={stage === undefined ? ["side", side, "objective"] : ["stage", stage, "objective", side]}
            />
          )}
        </Rows>
      </section>
    </>
  );
}

/** These are set aside even when the file lacks them, so that an older value does not come back. */
const KEYS_OF_GROUND = { open: ["distance"], map: ["map", "legend"], none: [] };

function Ground({ field, camps }: { field: Path; camps: string[] }) {
  const path = (key: string) => [...field, key];
  const map = textAt(path("map"));
  const kind = flagAt(path("grid")) === false ? "none" : map === undefined ? "open" : "map";
  function choose(to: string) {
    together(() => {
      remove(path("grid"));
      const written = ["distance", "map", "legend"].filter((key) => at(path(key)) !== undefined);
      [...new Set([...KEYS_OF_GROUND[kind], ...written])].forEach((key) => setAside(path(key)));
      if (to === "none") set(path("grid"), false);
      if (to === "open") bringBack(path("distance"));
      if (to === "map") {
        bringBack(path("map"), writeMap(blankMap(Math.max(2, camps.length))));
        bringBack(path("legend"));
      }
    });
  }
  const flag = (label: string, key: string) => (
    <Switch label={label} value={flagAt(path(key)) ?? false} onChange={(isOn) => set(path(key), isOn || undefined)} />
  );
  return (
    <>
      <Segments
        label="Ground"
        value={kind}
        options={[
          ["open", "Open ground"],
          ["map", "A map"],
          ["none", "No grid"],
        ]}
        onChange={choose}
      />
      {kind === "none" && <p class="muted">Everyone is in reach and in sight, and nobody moves.</p>}
      {kind === "map" && <MapPainter field={field} camps={camps} />}
      <div class="fields">
        {kind === "open" && (
          <Amount
            label="Feet between the sides"
            min={5}
            max={2_000}
            step={5}
            value={numberAt(path("distance")) ?? defaults().distance}
            onChange={(feet) => set(path("distance"), feet)}
          />
        )}
        <Choice
          label="Light"
          value={wordAt(path("light")) ?? defaults().light}
          options={wordsFor("light")}
          onChange={(light) => set(path("light"), light)}
        />
        {kind !== "none" && (
          <Amount
            label="Ceiling, in feet"
            min={5}
            max={10_000}
            step={5}
            placeholder={kind === "map" ? String(defaults().ceiling) : "None"}
            value={numberAt(path("ceiling"))}
            onChange={(feet) => set(path("ceiling"), feet)}
          />
        )}
      </div>
      <div class="switches">
        {flag("Sunlight", "sunlight")}
        {flag("Under water", "underwater")}
      </div>
    </>
  );
}
