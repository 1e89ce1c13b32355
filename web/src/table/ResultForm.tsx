import { type ComponentChildren, Fragment, type JSX } from "preact";
import { figure, worded } from "../format";
import type { Answers, Counting, Measure, RowView, TableView } from "../generated";
import { OneOf } from "../parts/Fields";
import type { Session } from "../session";
import { useDraft } from "./draft";
import { Reckoning } from "./Reckoning";

const [WINNER, DEFEAT] = [0, 1];
const MEASURES: [Measure, string][] = [
  ["hits", "Hits"],
  ["figures", "Figures"],
  ["men", "Men"],
  ["percent", "Percent"],
];

const FATES = worded("unharmed", "wounded", "killed", "captured");

type Props = {
  session: Session;
  table: TableView;
  /** The past fight whose form it is. */
  fight?: number;
  answers: Answers;
  onChange: (answers: Answers) => void;
  onApply: () => void;
  /** Below the preview. */
  children?: ComponentChildren;
};

export function ResultForm(props: Props): JSX.Element {
  const { session, table, fight, answers, onChange, onApply, children } = props;
  const kept = useDraft(session, answers, fight);
  const { cells, counting } = answers;

  const write = (changes: Record<number, string>): void =>
    onChange({ ...answers, cells: cells.map((cell, row) => changes[row] ?? cell) });
  const count = (changes: Partial<Counting>): void =>
    onChange({ ...answers, counting: { ...counting, ...changes } });
  const sides = (["first", "second"] as const).map((side): [string, string] => [
    table.sides[side],
    table.sides[side],
  ]);
  const sense = counting.left ? "LEFT" : "LOST";

  return (
    <div class="result">
      <div class="entries">
        {table.warnings.length > 0 && (
          <section class="error" aria-label="The cards have changed">
            <b>The cards have changed since you began this form.</b>
            {table.warnings.map((warning) => (
              <p key={warning}>{warning}</p>
            ))}
          </section>
        )}
        <section class="card verdict">
          <fieldset class="verdict" disabled={table.is_settled}>
            <OneOf
              label="Who held the field?"
              value={cells[WINNER]}
              options={[...sides, ["draw", "A draw"]]}
              onChange={(winner) =>
                write({ [WINNER]: winner, ...(winner === "draw" && { [DEFEAT]: "" }) })
              }
            />
            {cells[WINNER] !== "draw" && (
              <OneOf
                label="How badly did the other side lose?"
                value={cells[DEFEAT]}
                options={[
                  ["withdrew", "It withdrew"],
                  ["defeated", "Defeated"],
                  ["routed", "Routed"],
                  ["", "Go by its losses"],
                ]}
                onChange={(defeat) => write({ [DEFEAT]: defeat })}
              />
            )}
            {table.is_settled && (
              <p class="aside">Play has gone on from that. To change it, undo back to the fight.</p>
            )}
          </fieldset>
          <OneOf
            label="I count in"
            value={counting.measure}
            options={MEASURES}
            onChange={(measure) => count({ measure })}
          />
          <OneOf
            label="My numbers are what each unit"
            value={counting.left}
            options={[
              [false, "Lost"],
              [true, "Has left"],
            ]}
            onChange={(left) => count({ left })}
          />
        </section>
        {(["first", "second"] as const).map((side) => (
          <section key={side} class="card" data-side={side}>
            <h2>{table.sides[side]}</h2>
            <p class="aside">
              A blank means unharmed{table.careers && ", but a general is diced for"}.
            </p>
            {table.rows.map(
              (row, index) =>
                row.side === side && (
                  <Fragment key={index}>
                    {row.unit && row.unit.brigade !== brigadeBefore(table.rows, index) && (
                      <h3 class="brigade">{row.unit.brigade}</h3>
                    )}
                    <Entry
                      careers={table.careers}
                      row={row}
                      unitLabel={`${counting.measure === "percent" ? "%" : counting.measure} ${sense}`}
                      measure={counting.measure}
                      answer={cells[index] ?? ""}
                      slip={kept.preview?.slips.find((slip) => slip.row === index)?.message}
                      onAnswer={(answer) => write({ [index]: answer })}
                    />
                  </Fragment>
                ),
            )}
          </section>
        ))}
      </div>
      <Reckoning table={table} kept={kept} isReopened={!!fight} onApply={onApply}>
        {children}
      </Reckoning>
    </div>
  );
}

/** That of the last unit above a row, on its side. */
function brigadeBefore(rows: RowView[], index: number): string | undefined {
  return rows
    .slice(0, index)
    .reverse()
    .find(({ unit, side }) => unit && side === rows[index]?.side)?.unit?.brigade;
}

type EntryProps = {
  careers: boolean;
  row: RowView;
  unitLabel: string;
  measure: Measure;
  answer: string;
  slip: string | undefined;
  onAnswer: (answer: string) => void;
};

function Entry({
  careers,
  row,
  unitLabel,
  measure,
  answer,
  slip,
  onAnswer,
}: EntryProps): JSX.Element {
  const { item, name, had, unit } = row;
  if (item === "general" && careers) {
    return (
      <label class="entry for-general">
        <span class="number">★</span>
        <span>{name}</span>
        <select
          value={answer === "lost" ? "killed" : answer}
          onInput={(event) => onAnswer(event.currentTarget.value)}
        >
          <option value="">Dice for him</option>
          {FATES.map(([fate, words]) => (
            <option key={fate} value={fate}>
              {words}
            </option>
          ))}
        </select>
      </label>
    );
  }
  if (item === "general") {
    return (
      <label class="entry">
        <span class="number">★</span>
        <span>{name}</span>
        <input
          type="checkbox"
          checked={answer !== ""}
          onChange={(event) => onAnswer(event.currentTarget.checked ? "lost" : "")}
        />
        <span class="sense">killed or taken</span>
      </label>
    );
  }
  const men = `${figure(had ?? 0)} men`;
  const size =
    unit &&
    { hits: `${unit.hits} hits`, figures: `${unit.figures} figures`, men, percent: men }[measure];
  const [label, note, sense] = unit
    ? [name, [`Had ${size}`, unit.merged].filter(Boolean).join(": "), unitLabel]
    : item === "guns"
      ? ["Its guns", `Had ${had}`, "guns LOST"]
      : ["The whole side", "Shared among the units that you leave blank", "% LOST"];
  return (
    <label class={`entry for-${item}`}>
      <span class="number">{unit?.number}</span>
      <span>
        {label} <small>{note}</small>
      </span>
      <input
        inputMode="numeric"
        enterKeyHint="next"
        autocomplete="off"
        maxLength={40}
        value={answer}
        aria-invalid={slip !== undefined}
        onInput={(event) => onAnswer(event.currentTarget.value)}
      />
      <span class="sense">{sense}</span>
      {slip && <span class="error">{slip}.</span>}
    </label>
  );
}
