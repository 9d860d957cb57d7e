// The library's own sentences, which mark what a user would type with backticks.

import { capitalized } from "./words.ts";

export function Message({ text }: { text: string }) {
  const parts = capitalized(text).split("`");
  return <>{parts.map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part))}</>;
}

export function Fault({ text }: { text: string }) {
  return (
    <p class="caution" role="alert">
      <Message text={text} />
    </p>
  );
}
