// How a side fights.

import { defaults, wordsFor } from "../engine/library.ts";
import { bringBack, setAside } from "../scenario/aside.ts";
import { set } from "../scenario/edit.ts";
import { at, flagAt, numberAt, wordAt } from "../scenario/outline.ts";
import { Amount, Choice, Switch } from "../ui/controls.tsx";

export function Conduct({ side }: { side: string }) {
  const path = (key: string) => ["side", side, key];
  const choice = (label: string, key: "tactics" | "target" | "first_aid" | "pacing") => (
    <Choice
      label={label}
      value={wordAt(path(key)) ?? defaults()[key]}
      options={wordsFor(key)}
      onChange={(word) => set(path(key), word === defaults()[key] ? undefined : word)}
    />
  );
  const flag = (label: string, key: string) => (
    <Switch label={label} value={flagAt(path(key)) ?? false} onChange={(isOn) => set(path(key), isOn || undefined)} />
  );
  const setSkill = (share = 100) => set(path("skill"), share === 100 ? undefined : share / 100);
  return (
    <details>
      <summary>How they fight</summary>
      <div class="fields">
        {choice("Tactics", "tactics")}
        {choice("Targets", "target")}
        {choice("First aid", "first_aid")}
        {choice("Resources", "pacing")}
        <Amount
          label="Turns with no mistake, %"
          min={0}
          max={100}
          value={Math.round(100 * (numberAt(path("skill")) ?? 1))}
          onChange={setSkill}
        />
      </div>
      <div class="switches">
        {flag("Surprised", "surprised")}
        {flag("Strike the fallen", "finish_downed")}
        {flag("Roll hit points", "roll_hp")}
        <Switch
          label="May flee"
          value={at(path("morale")) !== undefined}
          onChange={(isOn) => (isOn ? bringBack(path("morale"), defaults().morale) : setAside(path("morale")))}
        />
      </div>
    </details>
  );
}
