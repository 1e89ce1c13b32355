import type { JSX } from "preact";
import { Typed } from "../typing/Typed";

type CountProps = {
  label: string;
  value: number | null;
  min?: number;
  max?: number;
  /** What a blank means. Without it, a number is required. */
  blank?: string;
  onChange: (value: number | null) => void;
};

export function Count({ label, value, min = 0, max, blank, onChange }: CountProps): JSX.Element {
  return (
    <Field label={label}>
      <Typed
        type="number"
        inputMode="numeric"
        aria-label={label}
        value={String(value ?? "")}
        min={min}
        max={max ?? 10_000_000}
        required={blank === undefined}
        placeholder={blank}
        onEnter={(text) => onChange(text === "" ? null : Number(text))}
      />
    </Field>
  );
}

export function Field({ label, children }: { label: string; children: JSX.Element }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: its child is one
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

type OneOfProps<T> = {
  label: string;
  value: T | undefined;
  options: [T, string][];
  onChange: (value: T) => void;
};

/** A few alternatives, all in view and each big enough for a finger. */
export function OneOf<T>({ label, value, options, onChange }: OneOfProps<T>): JSX.Element {
  return (
    <fieldset class="one-of">
      <legend>{label}</legend>
      {options.map(([option, text]) => (
        <label key={text}>
          <input
            type="radio"
            name={label}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

type TextProps = {
  label: string;
  value: string;
  isLong?: boolean;
  mayBeBlank?: boolean;
  maxLength?: number;
  onChange: (value: string) => void;
};

export function Text({
  label,
  value,
  isLong,
  mayBeBlank = isLong,
  maxLength,
  onChange,
}: TextProps): JSX.Element {
  const size = isLong
    ? { rows: 4, maxLength }
    : { maxLength: maxLength ?? (mayBeBlank ? 400 : 80) };
  return (
    <Field label={label}>
      <Typed
        {...size}
        aria-label={label}
        value={value}
        isLong={isLong}
        required={!mayBeBlank}
        onEnter={onChange}
      />
    </Field>
  );
}

type DayProps = {
  label: string;
  value: string | null;
  mayBeBlank?: boolean;
  onChange: (day: string | null) => void;
};

export function Day({ label, value, mayBeBlank, onChange }: DayProps): JSX.Element {
  return (
    <Field label={label}>
      <Typed
        type="date"
        min="0001-01-01"
        max="9999-12-31"
        value={value ?? ""}
        required={!mayBeBlank}
        onEnter={(day) => onChange(day || null)}
      />
    </Field>
  );
}

export function Tick({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange: (value: boolean) => void;
}): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** A phone turns its own photographs into JPEG only if asked for no other kind that it has. */
export const PICTURES = "image/jpeg,image/png,image/webp,image/gif,image/bmp,image/tiff";

/** A button that asks for a file. */
export function OpenFile({
  label,
  accept,
  onOpen,
}: {
  label: string;
  /** iOS greys out every file if it is given an ending that it does not know, such as ours. */
  accept?: typeof PICTURES;
  onOpen: (file: File) => void;
}): JSX.Element {
  return (
    <label class="button open-file">
      {label}
      <input
        type="file"
        accept={accept}
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          if (file) onOpen(file);
          input.value = "";
        }}
      />
    </label>
  );
}
