import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, messageOf } from "../api";
import type { ArmyForm, ByRole, Calculation, FightForm, OddsView } from "../generated";
import { type Loaded, useLoaded, useTitle } from "../hooks";
import { host } from "../host";
import { Fight } from "../parts/Fight";
import { Masthead } from "../parts/Masthead";
import { Odds } from "../parts/Odds";
import { Pick } from "../parts/Pick";
import { keep, kept } from "../typing/kept";
import { ArmyFields } from "./ArmyFields";

const NAME = "off-table odds";
const FRESH = { veteran: false, raw: false, tired: false, forced_march: false, unsupplied: false };

const EXAMPLE: FightForm = {
  armies: {
    attacker: { ...FRESH, profile: "french", men: "15,000", general: 2 },
    defender: { ...FRESH, profile: "british", men: "10,000", general: 2 },
  },
  terrain: "open",
  meeting: "attack",
  dice: "unrolled",
};

const FACES: [number, string][] = [0, 1, 2, 3, 4, 5, 6].map((face) => [face, `${face || "–"}`]);

export function Calculator(): JSX.Element {
  useTitle("Off-table calculator");
  const nations = useLoaded(api.nations).value ?? [];
  const [form, setForm] = useState<FightForm>(() => kept<FightForm>(NAME) ?? EXAMPLE);
  const [own, setOwn] = useState<ByRole<number>>({ attacker: 0, defender: 0 });
  const [{ value: result, error }, setResult] = useState<Loaded<Calculation>>({});

  useEffect(() => {
    keep(NAME, { ...form, dice: "unrolled" });
    let latest = true;
    api.calculate(form).then(
      (value) => latest && setResult({ value }),
      (failure) => latest && setResult({ error: messageOf(failure) }),
    );
    return () => {
      latest = false;
    };
  }, [form]);

  function change(part: Partial<FightForm>, dice = { attacker: 0, defender: 0 }): void {
    setOwn(dice);
    setForm({
      ...form,
      dice: dice.attacker && dice.defender ? { own: dice } : "unrolled",
      ...part,
    });
  }

  const army = (role: keyof ByRole<ArmyForm>, legend: string): JSX.Element => (
    <ArmyFields
      legend={legend}
      army={form.armies[role]}
      nations={nations}
      onChange={(changed) => change({ armies: { ...form.armies, [role]: changed } })}
    />
  );
  const die = (role: keyof ByRole<number>, label: string): JSX.Element => (
    <Pick
      label={label}
      value={own[role]}
      options={FACES}
      onChange={(face) => change({}, { ...own, [role]: face })}
    />
  );

  return (
    <>
      <Masthead />
      <main class="page calculator">
        <header>
          <h1>Off-table calculator</h1>
          <p class="aside">
            For a campaign kept on paper.{" "}
            <a href={host.link("/manual#off-table-combat")}>How it is worked out</a> ·{" "}
            <a href={host.link("/calculator/siege")}>The odds of a siege</a>
          </p>
        </header>
        <div class="inputs">
          {army("attacker", "Attacker")}
          {army("defender", "Defender")}
          <fieldset class="card">
            <legend>The field</legend>
            <Pick
              label="Ground"
              value={form.terrain}
              options={[
                ["open", "Open"],
                ["rough", "Rough, or a town"],
              ]}
              onChange={(terrain) => change({ terrain })}
            />
            <Pick
              label="Meeting"
              value={form.meeting}
              options={[
                ["attack", "An attack"],
                ["encounter", "An encounter"],
                ["ambush", "An ambush"],
              ]}
              onChange={(meeting) => change({ meeting })}
            />
          </fieldset>
          <fieldset class="card">
            <legend>The dice</legend>
            {die("attacker", "Attacker’s die")}
            {die("defender", "Defender’s die")}
            <button type="button" class="button primary" onClick={() => change({ dice: "roll" })}>
              Roll for me
            </button>
          </fieldset>
        </div>
        <div class="results" aria-live="polite">
          {error && <p class="error">{error}</p>}
          {result?.fight && (
            <div class="card">
              <Fight report={result.fight} manual="/manual" />
            </div>
          )}
          {result && <Chances odds={result.odds} />}
        </div>
      </main>
    </>
  );
}

function Chances({ odds }: { odds: OddsView }): JSX.Element {
  return (
    <section class="card">
      <h2>The odds</h2>
      <Odds odds={odds} />
      <table class="outcomes" aria-label="Every outcome">
        <thead>
          <tr>
            <th scope="col">Every outcome</th>
            <th scope="col">Chance</th>
            <th scope="col">Attacker loses</th>
            <th scope="col">Defender loses</th>
          </tr>
        </thead>
        <tbody>
          {odds.outcomes.map(({ label, exact, losses }) => (
            <tr key={`${label} ${losses}`}>
              <th scope="row">{label}</th>
              <td>{exact}</td>
              <td>{losses[0]}</td>
              <td>{losses[1]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
