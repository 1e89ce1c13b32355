import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, messageOf } from "../api";
import type { Fights, HomePage, Player, SimulationForm } from "../generated";
import { useLoaded } from "../hooks";
import { Count, OpenFile, Text, Tick } from "../parts/Fields";
import { Pick } from "../parts/Pick";
import { Trouble } from "../parts/Trouble";
import type { Table } from "../rules/changes";
import { useKept } from "../typing/kept";
import { Findings } from "./Findings";
import { Laboratory } from "./Laboratory";
import { Runner } from "./Runner";
import { useLab } from "./useLab";

type Subject = {
  subject: string;
  is_own: boolean;
  title: string;
  isBattle: boolean;
  isSolo: boolean;
};

const PLAYERS: [Player, string][] = [
  ["script", "A colonel (quick)"],
  ["search", "A general (slow)"],
  ["deep-search", "A marshal (very slow)"],
  ["random", "Orders at random"],
];
const FIGHTS: [Fights, string][] = [
  ["off-table", "Off-table"],
  ["computer", "As battles"],
];

export function TrialPage(): JSX.Element {
  const { value, error } = useLoaded(() => Promise.all([api.home(), api.rulebook()]));
  if (error) return <Trouble message={error} />;
  return (
    <Laboratory about="The computer plays a campaign or battle over and over, to show how hard it is and what a house rule does to it.">
      {value && <Trial subjects={subjectsOf(value[0])} house={value[1].house} />}
    </Laboratory>
  );
}

const idOf = ({ subject, is_own }: Subject): string => `${is_own} ${subject}`;

function subjectsOf({ campaigns, battles, quick, designs }: HomePage): Subject[] {
  const one = (subject: string, title: string, isBattle: boolean, isSolo = false): Subject => ({
    subject,
    title,
    isBattle,
    isSolo,
    is_own: false,
  });
  return [
    ...campaigns.map(({ id, title, opposed }) => one(id, title, false, !opposed)),
    ...battles.map(({ id, title }) => one(id, title, true)),
    ...quick.map(([id, units]) => one(id, `Quick battles of ${units} units a side`, true)),
    ...designs
      .filter(({ trouble }) => !trouble)
      .map(({ id, title, is_battle }) => ({
        ...one(id, `Yours: ${title}`, is_battle, !is_battle),
        is_own: true,
      })),
  ];
}

function Trial({ subjects, house }: { subjects: Subject[]; house: Table }): JSX.Element {
  const lab = useLab();
  const own: SimulationForm["rules"] =
    Object.keys(house).length > 0 ? [["My house rules", house]] : [];
  const [books, setBooks] = useState<SimulationForm["rules"]>([...own, ["Its own rules", {}]]);
  const [trouble, setTrouble] = useState("");
  const [form, set] = useKept("trial", {
    subject: "",
    games: 500,
    a: "script" as Player,
    b: "script" as Player,
    swap: false,
    fights: "off-table" as Fights,
    seed: "",
    rules: 0,
    against: -1,
  });
  const chosen = subjects.find((each) => idOf(each) === form.subject) ?? subjects[0];
  if (!chosen) return <p>There is nothing to play.</p>;

  const named = books.map(([name], place): [number, string] => [place, name]);

  async function addRules(file: File): Promise<void> {
    try {
      setBooks([...books, [file.name, await api.readRules(file)]]);
      set({ against: books.length });
      setTrouble("");
    } catch (failure) {
      setTrouble(messageOf(failure));
    }
  }
  const simulate: SimulationForm = {
    subject: chosen.subject,
    is_own: chosen.is_own,
    games: form.games,
    players: chosen.isSolo ? [form.a] : [form.a, form.b],
    swap: form.swap && !chosen.isSolo,
    fights: form.fights,
    seed: form.seed,
    rules: [books[form.rules] ?? books[0], books[form.against]].filter(
      (book) => book !== undefined,
    ),
  };
  return (
    <>
      <section class="card experiment" aria-label="The experiment">
        <div class="fields">
          <Pick
            label="Play"
            value={idOf(chosen)}
            options={subjects.map((each) => [idOf(each), each.title])}
            onChange={(subject) => {
              // A design is played by its own rules, unless others are asked for.
              const rules = subjects.find((each) => idOf(each) === subject)?.is_own
                ? own.length
                : 0;
              set({ subject, rules, a: "script", b: "script" });
            }}
          />
          <Count
            label="Games"
            value={form.games}
            onChange={(games) => set({ games: games ?? 0 })}
          />
          <Pick
            label={chosen.isSolo ? "Commander" : "First side"}
            value={form.a}
            options={PLAYERS}
            onChange={(a) => set({ a })}
          />
          {!chosen.isSolo && (
            <Pick
              label="Second side"
              value={form.b}
              options={PLAYERS}
              onChange={(b) => set({ b })}
            />
          )}
          {!chosen.isBattle && (
            <Pick
              label="Fights"
              value={form.fights}
              options={FIGHTS}
              onChange={(fights) => set({ fights })}
            />
          )}
          {!chosen.isSolo && (
            <Tick
              label="Change sides every other game"
              value={form.swap}
              onChange={(swap) => set({ swap })}
            />
          )}
        </div>
        <div class="fields">
          <Pick
            label="Under"
            value={form.rules in books ? form.rules : 0}
            options={named}
            onChange={(rules) => set({ rules })}
          />
          <Pick
            label="Compared with"
            value={form.against in books ? form.against : -1}
            options={[[-1, "Nothing"], ...named]}
            onChange={(against) => set({ against })}
          />
          <Text
            label="Seed, to repeat a run"
            value={form.seed}
            mayBeBlank
            onChange={(seed) => set({ seed })}
          />
          <OpenFile label="Open a rules file…" onOpen={addRules} />
        </div>
        <Runner
          lab={{ ...lab, trouble: trouble || lab.trouble }}
          label="Play them"
          onStart={() => {
            setTrouble("");
            lab.start({ simulate });
          }}
        />
      </section>
      {lab.status?.subject && lab.status.report && <Findings report={lab.status.report} />}
    </>
  );
}
