// The numbers of the open file that are worth varying.

import { signal } from "@preact/signals";

import { set } from "../../scenario/edit.ts";
import { at, flagAt, type Value } from "../../scenario/outline.ts";
import { adjust, countOf, enemies, memberIds, party } from "../../scenario/sides.ts";
import { Choice, Text } from "../../ui/controls.tsx";
import { useCreature } from "../../ui/useCreature.ts";
import { titled } from "../../ui/words.ts";

/** What a tool does with a knob: look among many values, draw a few, or try one. */
type Use = "search" | "curve" | "trial";

interface Knob {
  label: string;
  key: string;
  /** The creature whose hit points or Armor Class `values` is given. */
  creature?: string;
  values: (use: Use, figures: { hp?: number; ac?: number }) => string;
  apply?: (value: Value) => void;
}

function knobsOf(side: string, id: string): Knob[] {
  const [name, count] = [titled(id), countOf(side, id)];
  const figure = (key: string) => ({
    key: `creature.${id}.${key}`,
    creature: id,
    apply: (value: Value) => adjust(id, (path) => set([...path, key], value)),
  });
  return [
    {
      label: `Number of ${name}${enemies().length > 1 ? ` in ${side}` : ""}`,
      key: `side.${side}.members.${id}`,
      values: (use) =>
        ({
          search: `1..${Math.max(12, 3 * count)}`,
          curve: `${Math.max(1, count - 3)}..${count + 4}`,
          trial: `${count + 1}`,
        })[use],
      apply: (value) => set(["side", side, "members", id], value),
    },
    {
      ...figure("hp"),
      label: `Hit points of ${name}`,
      values: (use, { hp = 20 }) => {
        const quarter = Math.ceil(hp / 4);
        return {
          search: `${quarter}..${6 * hp}`,
          curve: `${2 * quarter}..${8 * quarter}:${quarter}`,
          trial: `${hp + 2 * quarter}`,
        }[use];
      },
    },
    {
      ...figure("ac"),
      label: `Armor Class of ${name}`,
      values: (use, { ac = 12 }) =>
        ({ search: "8..25", curve: `${Math.max(0, ac - 3)}..${ac + 4}`, trial: `${ac + 2}` })[use],
    },
  ];
}

function allKnobs(): Knob[] {
  const ofFoes = enemies()
    .slice(0, 12)
    .flatMap((side) =>
      memberIds(side)
        .slice(0, 12)
        .toSorted((a, b) => countOf(side, b) - countOf(side, a))
        .flatMap((id) => knobsOf(side, id)),
    );
  const skill: Knob = {
    label: "The party's skill",
    key: `side.${party()}.skill`,
    values: (use) => ({ search: "0..1:0.05", curve: "0.4..1:0.1", trial: "0.8" })[use],
    apply: (value) => set(["side", party(), "skill"], value),
  };
  const distance: Knob = {
    label: "Feet between the sides",
    key: "field.distance",
    values: (use) => ({ search: "5..150:5", curve: "10..130:20", trial: "60" })[use],
    apply: (value) => set(["field", "distance"], value),
  };
  const isOpenGround = at(["field", "map"]) === undefined && flagAt(["field", "grid"]) !== false;
  return [...new Map([...ofFoes, skill, ...(isOpenGround ? [distance] : [])].map((knob) => [knob.key, knob])).values()];
}

const OTHER = "other";

/** The knob that a tool has chosen, and what its user has typed for it. */
export const newSelection = () => signal<{ key?: string; otherKey?: string; values?: string }>({});

export function useKnob(selection: ReturnType<typeof newSelection>, use: Use) {
  const knobs = allKnobs();
  const { key, otherKey } = selection.value;
  const other: Knob = {
    label: "Another key…",
    key: otherKey ?? "rules.bleed_decay",
    values: () => (use === "trial" ? "2" : "0..4"),
  };
  const knob = key === OTHER ? other : (knobs.find((each) => each.key === key) ?? knobs[0] ?? other);
  const { creature } = useCreature(knob.creature ?? memberIds(party())[0] ?? "");
  const isAsChosen = key === undefined || key === OTHER || key === knob.key;
  const values = (isAsChosen ? selection.value.values : undefined) ?? knob.values(use, creature ?? {});
  const shownKey = knob === other ? OTHER : knob.key;
  const fields = (
    <>
      <div class="wide">
        <Choice
          label="What to change"
          value={shownKey}
          options={[...knobs.map((each) => [each.key, each.label] as const), [OTHER, other.label]]}
          onChange={(to) => (selection.value = { key: to })}
        />
      </div>
      {knob === other && (
        <Text
          label="Its key"
          value={other.key}
          onChange={(to) => (selection.value = { ...selection.value, otherKey: to })}
        />
      )}
      <Text
        label={use === "trial" ? "To" : "Values, as 1..9 or 2,4,8"}
        value={values}
        onChange={(to) => (selection.value = { key: shownKey, otherKey, values: to })}
      />
    </>
  );
  return { knob, assignment: `${knob.key}=${values}`, fields };
}
