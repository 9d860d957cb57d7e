// One line that says what has just happened.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  isFault?: boolean;
}

export const notice = signal<Notice | undefined>(undefined);

export function tell(text: string): void {
  notice.value = { text };
}

export function fail(error: unknown): void {
  notice.value = { text: error instanceof Error ? error.message : String(error), isFault: true };
}
