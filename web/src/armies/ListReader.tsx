import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { figure, worded } from "../format";
import type { Arm, ListedUnit, ListPreview, RowKind, Troop } from "../generated";
import { useLoaded } from "../hooks";
import { Count, OpenFile, Text } from "../parts/Fields";
import { Pick } from "../parts/Pick";

/** A unit from a list, with what the list left out filled in. */
export type Recruit = ListedUnit & { men: number; troop: Troop };

const KINDS: [RowKind, string][] = [
  ["unit", "A unit"],
  ["heading", "A heading"],
  ["total", "A total"],
  ["title", "A title"],
  ["header", "Column names"],
  ["commander", "A commander"],
  ["note", "Left out"],
];
const EXAMPLE =
  "1st Brigade\n  1/3rd Foot, 720\n  2/31st Foot (c.400)\nCavalry\n  13th Light Dragoons 390\nFoot Battery, 140 men, 6 guns";

type Props = {
  title: string;
  /** Each way of taking the units, with its button's words. */
  uses: [string, (units: Recruit[]) => void][];
  onClose: () => void;
};

function recruit(unit: ListedUnit, { sorts, men_to_a_gun }: ListPreview): Recruit {
  const [, , troop = "infantry", full = 1] =
    sorts.find(([arm, style]) => arm === unit.arm && style === unit.style) ?? [];
  return {
    ...unit,
    name: unit.name.slice(0, 80),
    troop,
    men: unit.men ?? (unit.guns ? unit.guns * men_to_a_gun : full),
  };
}

/** Reads a pasted or opened list, shows how each row was read, and lets the player put it right. */
export function ListReader({ title, uses, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const [source, setSource] = useState(new Blob());
  const [kinds, setKinds] = useState<Record<number, RowKind>>({});
  const [edits, setEdits] = useState<Record<number, Partial<ListedUnit>>>({});
  const { value: reading, error } = useLoaded(() => api.armyList(source, kinds), [source, kinds]);
  const rows = (error ? [] : (reading?.list.rows ?? [])).map((row, index) => ({
    ...row,
    unit: row.unit && { ...row.unit, ...edits[index] },
  }));
  const units = reading
    ? rows.flatMap(({ unit }) => (unit && unit.men !== 0 ? recruit(unit, reading) : []))
    : [];

  function read(list: Blob): void {
    setKinds({});
    setEdits({});
    setSource(list);
  }
  return (
    <dialog ref={dialog} class="list-reader" aria-label={title} onClose={onClose}>
      <div class="dialog-body">
        <h2>{title}</h2>
        <div class="paste">
          <textarea
            aria-label="Paste a list here"
            placeholder={`Paste a list here, in any shape:\n${EXAMPLE}`}
            rows={7}
            onInput={(event) => read(new Blob([event.currentTarget.value]))}
          />
          <OpenFile label="Or open a file" accept=".csv,.tsv,.txt,.xlsx,.ods" onOpen={read} />
        </div>
        {[error, ...(reading?.list.remarks ?? [])].map(
          (remark) =>
            remark && (
              <p key={remark} class="error" role="alert">
                {remark}
              </p>
            ),
        )}
        {units.length > 0 && (
          <p class="aside">Generals are not taken from a list. Add them afterwards, by hand.</p>
        )}
        <ol class="read-rows" aria-label="How each row was read">
          {rows.map(({ line, text, kind, unit, warnings }, index) => {
            const edit = (changes: Partial<ListedUnit>): void =>
              setEdits({ ...edits, [index]: { ...edits[index], ...changes } });
            return (
              <li key={`${index} ${text}`} class={`is-${kind}`}>
                <span class="as-written">
                  <small>{line}</small> {text}
                </span>
                <Pick
                  label="Read as"
                  value={kind}
                  options={KINDS}
                  onChange={(said) => setKinds({ ...kinds, [index]: said })}
                />
                {unit && reading && (
                  <>
                    <Text label="Name" value={unit.name} onChange={(name) => edit({ name })} />
                    <Pick
                      label="Arm"
                      value={unit.arm}
                      options={worded<Arm>("infantry", "cavalry", "artillery", "boats")}
                      onChange={(arm) => edit({ arm, style: "line" })}
                    />
                    <Count
                      label="Men"
                      value={unit.men}
                      max={100_000}
                      blank={figure(recruit(unit, reading).men)}
                      onChange={(men) => edit({ men })}
                    />
                    <Text
                      label="Brigade"
                      mayBeBlank
                      value={unit.brigade ?? ""}
                      onChange={(brigade) => edit({ brigade: brigade || null })}
                    />
                  </>
                )}
                {warnings.map((warning) => (
                  <p key={warning} class="error">
                    {warning}
                  </p>
                ))}
              </li>
            );
          })}
        </ol>
      </div>
      <form method="dialog">
        <p role="status">
          {units.length > 0 &&
            `${units.length} units, ${figure(units.reduce((sum, unit) => sum + unit.men, 0))} men`}
        </p>
        <button type="submit" class="button">
          Cancel
        </button>
        {uses.map(([label, use], place) => (
          <button
            key={label}
            type="submit"
            class={place === 0 ? "button primary" : "button"}
            disabled={units.length === 0}
            onClick={() => use(units)}
          >
            {label}
          </button>
        ))}
      </form>
    </dialog>
  );
}

/** Units by brigade, in the order in which the brigades first come. */
export function byBrigade(units: Recruit[]): [string | null, Recruit[]][] {
  const names = [...new Set(units.map((unit) => unit.brigade))];
  return names.map((name) => [
    name?.slice(0, 80) ?? null,
    units.filter((unit) => unit.brigade === name),
  ]);
}
