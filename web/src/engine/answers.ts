// The parts of the library's JSON that the workbench reads. See docs/results.md and docs/library.md.

export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

export interface SideResults {
  win: Estimate;
  any_down: Estimate;
  any_death: Estimate;
  members: Record<string, { ever_down: Estimate; dead: Estimate }>;
}

export interface Outcome {
  rounds: Estimate;
  sides: Record<string, SideResults>;
}

/** How it goes under one way of playing. */
export interface Way {
  win: Estimate;
  any_death: Estimate;
  danger: string;
}

export interface Assessment extends Outcome {
  trials: number;
  verdict: { side: string; danger: string; at_least: string; at_most: string } | null;
  xp_budget: { stage: number; xp: number; difficulty: "low" | "moderate" | "high" | "above-high" }[];
  stages: (Outcome & { name: string; reached: Estimate })[];
  unmodelled: Record<string, string[]>;
  play_range?: { trials: number; foes_on_instinct: Way | null; playing_loosely: Way | null };
}

export interface Problem {
  message: string;
  place: { file: string; line: number; column: number; end_column: number } | null;
}

export interface Checked {
  encounter: { combatants: number; default_trials: number } | null;
  warnings: Problem[];
}

export interface Creature {
  id: string;
  name: string;
  type?: string;
  size?: string;
  cr: number | null;
  level?: number;
  ac?: number;
  hp?: number;
  abilities?: Record<string, number>;
  action?: { name: string; attack?: number | string; damage?: string; spell?: boolean }[];
  sheet?: { feats?: string[]; gear?: string[]; spells?: string[] };
  unmodelled: string[];
}

export interface Setting {
  house: boolean | number | string;
  srd: boolean | number | string;
  meaning: string;
  min?: number;
  max?: number;
  words?: string[];
}

export interface Suggested {
  suggestions: Suggestion[];
  /** Why there are fewer than were asked for, if there are. */
  shortfall: string | null;
}

export interface Suggestion {
  foes: Record<string, number>;
  shape: string;
  result: Assessment;
}
