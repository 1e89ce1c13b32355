import type { JSX } from "preact";
import { inWords } from "../format";
import type { JsonValue } from "../generated";
import { replaced } from "../lists";
import { Typed } from "../typing/Typed";
import { at, isSame, isTable, resolved, type Schema } from "./changes";

/** The rules as the page has them, and the way to change one. */
export type Book = {
  /** Whose rules they are: the address of their page. */
  address: string;
  /** How an added table or nation is put to use. */
  advice: string;
  root: Schema;
  printed: JsonValue;
  mine: JsonValue | undefined;
  set: (path: string[], value: JsonValue | undefined) => void;
};

type Props = { book: Book; schema: Schema; path: string[]; label: string };
type ControlProps = Props & { value: JsonValue | undefined; set: (value: JsonValue) => void };

export function told(value: JsonValue | undefined): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map(told).join(", ") || "None";
  if (isTable(value))
    return Object.entries(value)
      .map(([key, inner]) => `${inWords(key)} ${told(inner)}`)
      .join();
  return typeof value === "string" ? inWords(value) : String(value ?? "–").replace("-", "−");
}

/** The player's value, with the printed one beside it. Pressing that puts it back. */
export function Setting(props: Props): JSX.Element {
  const { book, path } = props;
  const [value, printed] = [at(book.mine, path), at(book.printed, path)];
  const isChanged = printed !== undefined && !isSame(value, printed);
  return (
    <span class={isChanged ? "setting changed" : "setting"}>
      <Control {...props} value={value} set={(next) => book.set(path, next)} />
      {isChanged ? (
        <button
          type="button"
          class="link printed"
          aria-label={`Put back ${told(printed)}`}
          onClick={() => book.set(path, printed)}
        >
          {told(printed)}
        </button>
      ) : (
        <span class="printed">{printed === undefined ? "" : told(printed)}</span>
      )}
    </span>
  );
}

function Control(props: ControlProps): JSX.Element {
  const { book, schema, label, value, set } = props;
  const keysOf = (...where: string[]): string[] => Object.keys(at(book.mine, where) ?? {});
  if (schema.oneOf || schema.enum) return <Choice {...props} />;
  if (schema.type === "boolean")
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value === true}
        onChange={(event) => set(event.currentTarget.checked)}
      />
    );
  if (schema.format === "key" && props.path.includes("profiles"))
    return <Choice {...props} schema={{ enum: keysOf("off_table", "modifiers") }} />;
  if (Array.isArray(value)) {
    const items = resolved(schema.items ?? {}, book.root);
    const toggled = (key: string): JsonValue[] =>
      value.includes(key) ? value.filter((other) => other !== key) : [...value, key];
    return (
      <span class="several">
        {items.format === "key"
          ? keysOf("profiles").map((key) => (
              <label key={key} class="tick">
                <input
                  type="checkbox"
                  checked={value.includes(key)}
                  onChange={() => set(toggled(key))}
                />{" "}
                {inWords(key)}
              </label>
            ))
          : value.map((item, index) => (
              <Control
                key={index}
                {...props}
                schema={items}
                label={`${label} ${index + 1}`}
                value={item}
                set={(next) => set(replaced(value, index, next))}
              />
            ))}
      </span>
    );
  }
  if (schema.type === "string")
    return <Typed aria-label={label} value={String(value)} maxLength={60} required onEnter={set} />;
  return (
    <Typed
      type="number"
      aria-label={label}
      value={String(value)}
      required
      min={schema.minimum ?? -1_000_000}
      max={schema.maximum ?? 1_000_000}
      step={schema.multipleOf}
      onEnter={(text) => set(Number(text))}
    />
  );
}

const CARRIED: Record<string, string> = { supply: "turns", event: "name" };

/** One of some words, of which some carry a number or a name, as "supply" does. */
function Choice(props: ControlProps): JSX.Element {
  const { book, schema, label, value, set } = props;
  const variants = schema.oneOf ?? [schema];
  const numbered = Object.assign({}, ...variants.map((variant) => variant.properties)) as Record<
    string,
    Schema
  >;
  const words = variants.flatMap(
    (variant) => variant.enum ?? variant.const ?? Object.keys(variant.properties ?? {}),
  );
  const word = isTable(value) ? (Object.keys(value)[0] ?? "") : String(value);
  const number = numbered[word];
  return (
    <span class="several">
      <select
        aria-label={label}
        value={word}
        onChange={({ currentTarget: { value: picked } }) =>
          set(numbered[picked] ? { [picked]: picked === "event" ? "its name" : 1 } : picked)
        }
      >
        {words.map((each) => (
          <option key={each} value={each}>
            {inWords(each)}
          </option>
        ))}
      </select>
      {number && (
        <Control
          {...props}
          schema={resolved(number, book.root)}
          label={`${label}: ${CARRIED[word] ?? "percent"}`}
          value={at(value, [word])}
          set={(next) => set({ [word]: next })}
        />
      )}
    </span>
  );
}
