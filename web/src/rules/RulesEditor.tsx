import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { api, messageOf } from "../api";
import { download } from "../format";
import type { OddsComparison, Rulebook } from "../generated";
import { useLoaded } from "../hooks";
import { here } from "../navigation";
import { OpenFile } from "../parts/Fields";
import { laidOver, resolved, type Schema, type Table, withChange } from "./changes";
import { Group } from "./Group";

/** Each part of the rules, what it is called, and whose odds go with it. */
const PARTS = [
  ["campaign", "The campaign", "campaign"],
  ["off_table", "Off-table combat", "off_table"],
  ["battle", "The battle", "battle"],
  ["muster", "Map to battle", "battle"],
  ["profiles", "Nations", "off_table"],
] as const;

type Props = {
  rulebook: Rulebook;
  changes: Table;
  /** How an added table or nation is put to use. */
  advice: string;
  onChange: (changes: Table) => void;
  /** What to do with them. It is told whether they are sound. */
  children?: (isSound: boolean) => ComponentChildren;
};

export function RulesEditor({ rulebook, changes, advice, onChange, children }: Props): JSX.Element {
  const [[part, , section], setPart] = useState<(typeof PARTS)[number]>(PARTS[0]);
  const [trouble, setTrouble] = useState("");
  const { value: weighed, error } = useLoaded(() => api.weigh(changes), [changes]);
  const { printed } = rulebook;
  const root = rulebook.schema as Schema;
  const book = {
    address: here(),
    advice,
    root,
    printed,
    mine: laidOver(printed, changes),
    set: (path: string[], value: Table[string] | undefined) =>
      onChange(withChange(changes, printed, path, value)),
  };
  const isMoved = (stick: OddsComparison): boolean => stick.printed !== stick.mine;
  const odds = weighed?.odds ?? [];
  const shown = [
    ...odds.filter(isMoved),
    ...odds.filter((stick) => !isMoved(stick) && stick.section === section),
  ];

  function open(file: File): void {
    setTrouble("");
    api.readRules(file).then(onChange, (failure) => setTrouble(messageOf(failure)));
  }
  return (
    <div class="rules">
      <nav class="steps" aria-label="Parts of the rules">
        {PARTS.map((each) => (
          <button
            key={each[0]}
            type="button"
            aria-current={each[0] === part || undefined}
            onClick={() => setPart(each)}
          >
            {each[1]}{" "}
            {each[0] in changes && (
              <span role="img" aria-label="changed">
                •
              </span>
            )}
          </button>
        ))}
      </nav>
      <div class="settings">
        <p class="aside">
          The printed value is beside each of yours. ★ marks a point that the articles leave open.
        </p>
        <Group book={book} schema={resolved(root.properties?.[part] ?? {}, root)} path={[part]} />
      </div>
      <section class="card reckoning" aria-label="The odds">
        <h2>What it does to the odds</h2>
        <table>
          <thead>
            <tr>
              <td />
              <th scope="col">Printed</th>
              <th scope="col">Mine</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((stick) => (
              <tr key={stick.label} class={isMoved(stick) ? "moved" : ""}>
                <th scope="row">{stick.label}</th>
                <td>{stick.printed ?? "–"}</td>
                <td>{stick.mine}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <footer>
          {[...(weighed?.problems ?? []), trouble, error].map(
            (problem) =>
              problem && (
                <p key={problem} class="error" role="alert">
                  {problem}
                </p>
              ),
          )}
          {children?.(weighed?.problems.length === 0)}
          <OpenFile label="Open a file" onOpen={open} />
          <button
            type="button"
            class="button"
            onClick={() => download("house-rules.toml", weighed?.file ?? "")}
          >
            Export
          </button>
        </footer>
      </section>
    </div>
  );
}
