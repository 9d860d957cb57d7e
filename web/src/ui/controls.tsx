// The forms' controls. Each shows a value and tells of a new one; none knows the scenario.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

import { spelt, titled } from "./words.ts";

interface Control<T, Changed = T> {
  label: string;
  /** Whether the label is for screen readers alone. */
  bare?: boolean;
  value: T;
  onChange: (value: Changed) => void;
}

function Labelled({
  label,
  bare,
  id,
  children,
}: {
  label: string;
  bare?: boolean;
  id: string;
  children: ComponentChildren;
}) {
  return (
    <div class="control">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      {children}
    </div>
  );
}

/** Holds what is being typed until it is entered. */
function useDraft(value: string, enter: (typed: string) => void) {
  const draft = useSignal<string | undefined>(undefined);
  const finish = () => {
    const typed = draft.value;
    draft.value = undefined;
    if (typed !== undefined) enter(typed.trim());
  };
  return {
    value: draft.value ?? value,
    onInput: (event: { currentTarget: HTMLInputElement }) => void (draft.value = event.currentTarget.value),
    onChange: finish,
    onBlur: finish,
  };
}

interface TextProps extends Control<string | undefined> {
  placeholder?: string;
  suggestions?: string[];
}

export function Text({ label, bare, value, onChange, placeholder, suggestions }: TextProps) {
  const id = useId();
  const draft = useDraft(value ?? "", (typed) => onChange(typed || undefined));
  return (
    <Labelled label={label} bare={bare} id={id}>
      <input
        id={id}
        type="text"
        autocomplete="off"
        placeholder={placeholder}
        list={suggestions && `${id}-list`}
        {...draft}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </Labelled>
  );
}

interface NumberProps extends Control<number | undefined> {
  min?: number;
  max?: number;
  step?: number;
  placeholder?: string;
}

export function Amount({
  label,
  bare,
  value,
  onChange,
  min = -1_000_000,
  max = 1_000_000,
  step = 1,
  placeholder,
}: NumberProps) {
  const id = useId();
  const within = (number: number) => Math.min(max, Math.max(min, Math.round(number / step) * step));
  const draft = useDraft(String(value ?? ""), (typed) => onChange(typed ? within(Number(typed)) : undefined));
  return (
    <Labelled label={label} bare={bare} id={id}>
      <input id={id} type="number" min={min} max={max} step={step} placeholder={placeholder} {...draft} />
    </Labelled>
  );
}

export function Stepper({ label, value, onChange, min, max }: Control<number> & { min: number; max: number }) {
  const go = (to: number | undefined) => to !== undefined && to >= min && to <= max && onChange(to);
  return (
    <div class="stepper">
      <button
        type="button"
        aria-label={`${label}: one less`}
        aria-disabled={value <= min}
        onClick={() => go(value - 1)}
      >
        −
      </button>
      <Amount label={label} bare value={value} onChange={go} min={min} max={max} />
      <button
        type="button"
        aria-label={`${label}: one more`}
        aria-disabled={value >= max}
        onClick={() => go(value + 1)}
      >
        +
      </button>
    </div>
  );
}

/** A word, or a word with what to call it. */
export type Option = string | readonly [string, string];

const named = (option: Option) => (typeof option === "string" ? ([option, spelt(option)] as const) : option);

export function Choice({ label, bare, value, onChange, options }: Control<string> & { options: readonly Option[] }) {
  const id = useId();
  const all = options.map(named);
  if (!all.some(([word]) => word === value)) all.push(named(value));
  return (
    <Labelled label={label} bare={bare} id={id}>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {all.map(([word, name]) => (
          <option key={word} value={word}>
            {name}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

export function Segments({ label, value, onChange, options }: Control<string> & { options: readonly Option[] }) {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(named).map(([word, name]) => (
        <label key={word}>
          <input type="radio" name={group} checked={word === value} onChange={() => onChange(word)} />
          <span>{name}</span>
        </label>
      ))}
    </div>
  );
}

export function Switch({ label, bare, value, onChange }: Control<boolean>) {
  return (
    <label class="switch">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span class={bare ? "unseen" : undefined}>{label}</span>
    </label>
  );
}

export function Remove({ what, onClick }: { what: string; onClick: () => void }) {
  return (
    <button type="button" class="quiet icon" aria-label={`Remove ${what}`} title="Remove" onClick={onClick}>
      ×
    </button>
  );
}

/** A list of names to add to and take from. */
export function Chips({ label, value, onChange, suggestions }: Control<string[]> & { suggestions: string[] }) {
  return (
    <div class="chips">
      <Text
        label={label}
        value={undefined}
        placeholder="Add…"
        suggestions={suggestions}
        onChange={(name) => name && onChange([...value, name])}
      />
      <ul aria-label={`${label} chosen`}>
        {value.slice(0, 200).map((name, place) => (
          <li key={place}>
            {titled(name)}
            <Remove what={titled(name)} onClick={() => onChange(value.toSpliced(place, 1))} />
          </li>
        ))}
      </ul>
    </div>
  );
}

export function FilePicker({ label, onPick }: { label: string; onPick: (file: File) => void }) {
  const pick = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) onPick(file);
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input class="unseen" type="file" onChange={(event) => pick(event.currentTarget)} />
    </label>
  );
}

/** More rows than this would slow the page. */
const MOST_ROWS = 40;

export function Rows<T>({ of, children }: { of: T[]; children: (item: T, place: number) => ComponentChildren }) {
  return (
    <>
      {of.slice(0, MOST_ROWS).map(children)}
      {of.length > MOST_ROWS && <p class="muted">{of.length - MOST_ROWS} more are in the Text view.</p>}
    </>
  );
}
