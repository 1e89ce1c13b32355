import type { JSX } from "preact";
import type { DiaryEdition, Records } from "../generated";
import { Pick } from "../parts/Pick";

/** Which part of the diary, leaving aside how much is told of it. */
export type Part = Omit<DiaryEdition, "full" | "hindsight" | "new"> & { new?: boolean };

type Props = {
  part: Part;
  /** The dates of each. */
  instalments: string[];
  records: Records | undefined;
  onChange: (part: Part) => void;
};

export function PickPart({ part, instalments, records, onChange }: Props): JSX.Element {
  const { dates = [], fights = [] } = records ?? {};
  const { from, to } = part;
  const parts: [Part, string][] = [
    [{}, "All of it"],
    [{ new: true }, "Since my last export"],
    ...fights.map(([, title], place): [Part, string] => [
      { fight: place + 1 },
      `${place + 1}. ${title}`,
    ]),
    ...instalments.map((when, place): [Part, string] => [
      { instalment: place + 1 },
      `Instalment ${place + 1}${when && `: ${when}`}`,
    ]),
  ];
  if (dates.length > 1)
    parts.splice(2, 0, [from ? part : { from: 1, to: dates.length }, "Between two dates"]);
  const turns = dates.map((date, place): [number, string] => [place + 1, date]);
  return (
    <>
      <Pick
        label="Which part"
        value={JSON.stringify(part)}
        options={parts.map(([each, text]) => [JSON.stringify(each), text])}
        onChange={(chosen) => onChange(JSON.parse(chosen))}
      />
      {from && to && (
        <>
          <Pick
            label="From"
            value={from}
            options={turns}
            onChange={(from) => onChange({ from, to: Math.max(from, to) })}
          />
          <Pick
            label="To"
            value={to}
            options={turns}
            onChange={(to) => onChange({ from: Math.min(from, to), to })}
          />
        </>
      )}
    </>
  );
}
