// Changes to the open file's stages.

import { push, remove, set, together } from "./edit.ts";
import { at } from "./outline.ts";
import {
  countOf,
  enemies,
  fightersIn,
  fights,
  memberIds,
  party,
  setMembers,
  sideNames,
  stageCount,
  unused,
} from "./sides.ts";

/** A file without stages has one fight among all its sides, which becomes the first stage. */
export function addStage(stage: Parameters<typeof push>[1]): void {
  together(() => {
    if (stageCount() === 0) push(["stage"], { fight: sideNames() });
    push(["stage"], stage);
  });
}

/** A fight with a new side, which starts as a copy of the last. */
export function addFight(): void {
  const [model = "", side] = [enemies().at(-1), unused("foes", sideNames())];
  together(() => {
    addStage({ fight: [party(), side] });
    setMembers(side, Object.fromEntries(memberIds(model).map((id) => [id, countOf(model, id)])));
  });
}

/** Enemies that no other fight names go with it. */
export function removeStage(stage: number): void {
  const [sides, lead] = [fightersIn(stage), party()];
  together(() => {
    remove(["stage", stage]);
    const idle = sides.filter((side) => side !== lead && !fights().some((other) => fightersIn(other).includes(side)));
    idle.forEach((side) => remove(["side", side]));
  });
}

/** A fight that is left with one side goes with it. */
export function removeSide(side: string): void {
  together(() => {
    for (const stage of fights()
      .toReversed()
      .filter((each) => fightersIn(each).includes(side))) {
      const left = fightersIn(stage).filter((name) => name !== side);
      if (left.length < 2) remove(["stage", stage]);
      else set(["stage", stage, "fight"], left);
    }
    if (at(["stage"]) && fights().length === 0) remove(["stage"]);
    remove(["side", side]);
  });
}
