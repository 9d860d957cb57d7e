import { signal } from "@preact/signals";

export const SCREENS = ["Party", "Foes", "Field", "Day", "Rules", "Tools", "Report", "Text"] as const;
export type Screen = (typeof SCREENS)[number];

export const screen = signal<Screen>("Foes");

export function goTo(next: Screen): void {
  screen.value = next;
  scrollTo(0, 0);
}
