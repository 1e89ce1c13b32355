import { Download, Printer } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, messageOf } from "../api";
import { OneOf, Tick } from "../parts/Fields";
import type { Table } from "../rules/changes";
import { Findings } from "./Findings";
import { Laboratory } from "./Laboratory";
import { Runner } from "./Runner";
import { useLab } from "./useLab";

const SIZES: [number, string][] = [
  [3000, "A glance: 3,000"],
  [24_000, "A proper look: 24,000"],
  [100_000, "A long one: 100,000"],
];
const BATTLES_IN_THE_CHECK = 300;

export function CalibrationPage(): JSX.Element {
  const lab = useLab();
  const [games, setGames] = useState(24_000);
  const [isChecked, setChecked] = useState(false);
  const { report, fitted } = lab.status ?? {};
  const calibrate = { games, check: isChecked ? BATTLES_IN_THE_CHECK : 0, seed: "0" };
  return (
    <Laboratory about="Would a proper battle have gone as the off-table dice say? The computer fights thousands under your rules to find out, and makes new tables to match.">
      <section class="card experiment" aria-label="The experiment">
        <div class="fields">
          <OneOf label="Battles" value={games} options={SIZES} onChange={setGames} />
          <Tick
            label="Check with generals as well as colonels (a few minutes more)"
            value={isChecked}
            onChange={setChecked}
          />
        </div>
        <Runner lab={lab} label="Fight them" onStart={() => lab.start({ calibrate })} />
      </section>
      {report && fitted && (
        <Findings report={report}>
          <Adopt fitted={fitted} />
          <a class="button" href={api.labLink("tables.html")} target="_blank" rel="noopener">
            <Printer /> Page to print
          </a>
          <a class="button" href={api.labLink("rules.toml")} download>
            <Download /> Rules file
          </a>
        </Findings>
      )}
    </Laboratory>
  );
}

function Adopt({ fitted }: { fitted: Table }): JSX.Element {
  const [outcome, setOutcome] = useState("");
  const adopt = (): Promise<void> =>
    api.keepRules(fitted).then(
      () => setOutcome("The fitted tables are now among your house rules, for new games."),
      (failure) => setOutcome(messageOf(failure)),
    );
  return outcome ? (
    <p role="alert">{outcome}</p>
  ) : (
    <button type="button" class="button" onClick={adopt}>
      Use the fitted tables
    </button>
  );
}
