// How a side fights.

import { wordsFor } from "../engine/library.ts";
import { set } from "../scenario/edit.ts";
import { at, flagAt, numberAt, wordAt } from "../scenario/outline.ts";
import { Amount, Choice, Switch } from "../ui/controls.tsx";

export function Conduct({ side }: { side: string }) {
  const path = (key: string) => ["side", side, key];
  const choice = (label: string, key: string, usual: string) => (
    <Choice
      label={label}
      value={wordAt(path(key)) ?? usual}
      options={wordsFor(key)}
      onChange={(word) => set(path(key), word === usual ? undefined : word)}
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
        {choice("Tactics", "tactics", "best")}
        {choice("Targets", "target", "smart")}
        {choice("First aid", "first_aid", "wise")}
        {choice("Resources", "pacing", "paced")}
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
          onChange={(isOn) => set(path("morale"), isOn ? { losses: 50, dc: 10 } : undefined)}
        />
      </div>
    </details>
  );
}
