import type { JSX } from "preact";
import { api } from "../api";
import { RATINGS } from "../armies/ratings";
import type { SiegeSpec } from "../generated";
import { useLoaded, useTitle } from "../hooks";
import { host } from "../host";
import { Count, Tick } from "../parts/Fields";
import { Masthead } from "../parts/Masthead";
import { Pick } from "../parts/Pick";
import { useKept } from "../typing/kept";

const EXAMPLE: SiegeSpec = {
  besiegers: 14_000,
  garrison: 4000,
  guns: 36,
  fortress: 5,
  provisions: 18,
  nations: ["french", "spanish"],
  ratings: [0, 0],
  storm_at_once: false,
};

type Figure = "besiegers" | "garrison" | "guns" | "fortress" | "provisions";

export function SiegeCalculator(): JSX.Element {
  useTitle("Siege odds");
  const nations = useLoaded(api.nations).value ?? [];
  const [spec, change] = useKept("siege odds", EXAMPLE);
  const { value: figures, error } = useLoaded(() => api.siege(spec), [JSON.stringify(spec)]);

  const count = (label: string, key: Figure, min: number, max: number): JSX.Element => (
    <Count
      label={label}
      value={spec[key]}
      min={min}
      max={max}
      onChange={(it) => change({ [key]: it })}
    />
  );
  const led = (side: 0 | 1, leader: string): JSX.Element => (
    <>
      <Pick
        label="Nation"
        value={spec.nations[side]}
        options={nations.map(({ profile, name }) => [profile, name])}
        onChange={(it) => change({ nations: side ? [spec.nations[0], it] : [it, spec.nations[1]] })}
      />
      <Pick
        label={leader}
        value={spec.ratings[side]}
        options={[[0, "None"], ...RATINGS]}
        onChange={(it) => change({ ratings: side ? [spec.ratings[0], it] : [it, spec.ratings[1]] })}
      />
    </>
  );
  return (
    <>
      <Masthead />
      <main class="page calculator">
        <header>
          <h1>Siege odds</h1>
          <p class="aside">
            As the computer would conduct it, with nobody coming to its relief.{" "}
            <a href={host.link("/manual#sieges")}>The rules of a siege</a>
          </p>
        </header>
        <div class="inputs">
          <fieldset class="card">
            <legend>The besiegers</legend>
            {count("Men", "besiegers", 2, 1_000_000)}
            {count("Siege guns", "guns", 0, 1000)}
            {led(0, "General")}
          </fieldset>
          <fieldset class="card">
            <legend>The garrison</legend>
            {count("Men", "garrison", 2, 1_000_000)}
            {led(1, "Governor")}
          </fieldset>
          <fieldset class="card">
            <legend>The fortress</legend>
            {count("Walls, 1 to 8: Badajoz has 5", "fortress", 1, 8)}
            {count("Turns of food", "provisions", 0, 200)}
            <Tick
              label="Storm it at once, by ladders"
              value={spec.storm_at_once}
              onChange={(storm_at_once) => change({ storm_at_once })}
            />
          </fieldset>
        </div>
        <section class="card" aria-label="The odds" aria-live="polite">
          {error ? (
            <p class="error">{error}</p>
          ) : (
            <table>
              <tbody>
                {figures?.map(([label, figure]) => (
                  <tr key={label}>
                    <th scope="row">{label}</th>
                    <td>{figure}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </section>
      </main>
    </>
  );
}
