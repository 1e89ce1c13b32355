import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, messageOf } from "../api";
import { capitalised } from "../format";
import type { CombatCharts, Kind } from "../generated";
import { type Loaded, useTitle } from "../hooks";
import { host } from "../host";
import { Chart } from "../parts/Chart";
import { Masthead } from "../parts/Masthead";
import { Pick } from "../parts/Pick";
import { useKept } from "../typing/kept";

const KINDS: Kind[] = [
  "line",
  "column",
  "square",
  "light-infantry",
  "light-cavalry",
  "cavalry",
  "artillery",
  "heavy-artillery",
  "horse-artillery",
];
const TRAITS = [
  "shaken",
  "first-volley",
  "screen",
  "lancers",
  "limbered",
  "cover",
  "buildings",
  "intercepted",
];

type Unit = { kind: Kind; hp: string; supports: number; traits: string[] };

const EXAMPLE: { attacker: Unit; defender: Unit; range: number; impact: boolean } = {
  attacker: { kind: "line", hp: "", supports: 0, traits: ["first-volley"] },
  defender: { kind: "column", hp: "", supports: 0, traits: [] },
  range: 1,
  impact: true,
};

const spoken = (word: string): string => capitalised(word.replace("-", " "));
const numbers = (from: number, to: number): [number, string][] =>
  Array.from({ length: to - from + 1 }, (_, index) => [from + index, String(from + index)]);

/** In the words of the command line, which the server reads. */
function words({ kind, hp, supports, traits }: Unit): string {
  return [
    kind,
    hp.trim() && `hp=${hp.replaceAll(" ", "")}`,
    `supports=${supports}`,
    ...traits,
  ].join(" ");
}

export function CombatCalculator(): JSX.Element {
  useTitle("Battle odds");
  const [{ attacker, defender, range, impact }, set] = useKept("battle odds", EXAMPLE);
  const [{ value: charts, error }, setCharts] = useState<Loaded<CombatCharts>>({});

  useEffect(() => {
    let latest = true;
    api
      .combat({ units: { attacker: words(attacker), defender: words(defender) }, range, impact })
      .then(
        (value) => latest && setCharts({ value }),
        (failure) => latest && setCharts({ error: messageOf(failure) }),
      );
    return () => {
      latest = false;
    };
  }, [attacker, defender, range, impact]);

  return (
    <>
      <Masthead />
      <main class="page calculator">
        <header>
          <h1>Battle odds</h1>
          <p class="aside">
            One volley or one melee of Form Square!{" "}
            <a href={host.link("/manual#firing")}>How it is worked out</a>
          </p>
        </header>
        <div class="inputs">
          <UnitFields
            legend="Attacker"
            unit={attacker}
            onChange={(attacker) => set({ attacker })}
          />
          <UnitFields
            legend="Defender"
            unit={defender}
            onChange={(defender) => set({ defender })}
          />
        </div>
        <div class="results" aria-live="polite">
          {error && <p class="error">{error}</p>}
          <section class="card">
            <h2>Fire</h2>
            <Pick
              label="Range in squares"
              value={range}
              options={numbers(1, 8)}
              onChange={(range) => set({ range })}
            />
            {charts && <ChartOrWhyNot of={charts.fire} />}
          </section>
          <section class="card">
            <h2>Melee</h2>
            <label class="tick">
              <input type="checkbox" checked={impact} onChange={() => set({ impact: !impact })} />
              Straight at a stationary enemy (Impact)
            </label>
            {charts && <ChartOrWhyNot of={charts.melee} />}
          </section>
        </div>
      </main>
    </>
  );
}

function ChartOrWhyNot({ of }: { of: CombatCharts["fire"] }): JSX.Element {
  return "Ok" in of ? <Chart chart={of.Ok} /> : <p class="note">{of.Err}</p>;
}

function UnitFields({
  legend,
  unit,
  onChange,
}: {
  legend: string;
  unit: Unit;
  onChange: (unit: Unit) => void;
}): JSX.Element {
  const toggled = (trait: string): string[] =>
    unit.traits.includes(trait)
      ? unit.traits.filter((other) => other !== trait)
      : [...unit.traits, trait];
  return (
    <fieldset class="card">
      <legend>{legend}</legend>
      <Pick
        label="Unit"
        value={unit.kind}
        options={KINDS.map((kind) => [kind, spoken(kind)])}
        onChange={(kind) => onChange({ ...unit, kind, traits: [] })}
      />
      <label class="field">
        Hit points
        <input
          placeholder="fresh, or as 6/8"
          value={unit.hp}
          onInput={(event) => onChange({ ...unit, hp: event.currentTarget.value })}
        />
      </label>
      <Pick
        label="Supports"
        value={unit.supports}
        options={numbers(0, 5)}
        onChange={(supports) => onChange({ ...unit, supports })}
      />
      {TRAITS.map((trait) => (
        <label key={trait} class="tick">
          <input
            type="checkbox"
            checked={unit.traits.includes(trait)}
            onChange={() => onChange({ ...unit, traits: toggled(trait) })}
          />
          {spoken(trait)}
        </label>
      ))}
    </fieldset>
  );
}
