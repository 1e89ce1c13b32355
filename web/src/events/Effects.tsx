import { X } from "lucide-preact";
import type { JSX } from "preact";
import { RATINGS } from "../armies/ratings";
import { worded } from "../format";
import type { Arm, EffectFile, Quality, Spirits } from "../generated";
import { replaced, without } from "../lists";
import { Count, Text, Tick } from "../parts/Fields";
import { Pick } from "../parts/Pick";
import { type Cast, DEEDS, type Deed, deedOf } from "./event";

const STATES: [Spirits, string][] = [
  ["tired", "Tired"],
  ["rested", "Rested"],
  ["demoralised", "Demoralised"],
  ["heartened", "In good heart"],
];
const MOST_EFFECTS = 20;
const MOST_MEN = 100_000;
/** No name has a line break in it. */
const WHOLE_ARMY = "\n";

type NameProps = {
  label: string;
  value: string | null | undefined;
  names: string[];
  /** What comes before the names: a value and its words. */
  others?: [string, string][];
  onChange: (name: string) => void;
};

/** One of some names. One that is not among them is still shown, for it is what would be played. */
export function PickName({ label, value, names, others = [], onChange }: NameProps): JSX.Element {
  const [held, all] = [value ?? "", [...others, ...[...new Set(names)].map(named)]];
  const options = all.some(([name]) => name === held) ? all : [named(held), ...all];
  return <Pick label={label} value={held} options={options} onChange={onChange} />;
}

function named(name: string): [string, string] {
  return [name, name];
}

type Props = { effects: EffectFile[]; cast: Cast; onChange: (effects: EffectFile[]) => void };

/** What comes of an event, or of one choice in it. */
export function Effects({ effects, cast, onChange }: Props): JSX.Element {
  const deeds = (Object.keys(DEEDS) as Deed[]).filter(
    (deed) => deed !== "enemy" || cast.enemies.length > 0 || effects.some((it) => it.enemy),
  );
  return (
    <>
      <ul class="effects">
        {effects.map((effect, index) => (
          <li key={index} class="fields">
            <Pick
              label="Effect"
              value={deedOf(effect)}
              options={deeds.map((deed) => [deed, DEEDS[deed][0]])}
              onChange={(deed) => onChange(replaced(effects, index, DEEDS[deed][1](cast)))}
            />
            <Particulars
              effect={effect}
              cast={cast}
              set={(change) => onChange(replaced(effects, index, { ...effect, ...change }))}
            />
            <button
              type="button"
              class="remove"
              aria-label="Remove this effect"
              onClick={() => onChange(without(effects, index))}
            >
              <X />
            </button>
          </li>
        ))}
      </ul>
      {effects.length < MOST_EFFECTS && (
        <button type="button" class="link" onClick={() => onChange([...effects, DEEDS.lose[1]()])}>
          Add an effect
        </button>
      )}
    </>
  );
}

type ParticularsProps = { effect: EffectFile; cast: Cast; set: (change: EffectFile) => void };

function Particulars({ effect, cast, set }: ParticularsProps): JSX.Element {
  const deed = deedOf(effect);
  const count = (
    label: string,
    key: "lose" | "lose_percent" | "gain" | "halt" | "men",
    max: number,
  ): JSX.Element => (
    <Count
      label={label}
      value={effect[key] ?? null}
      min={1}
      max={max}
      onChange={(it) => set({ [key]: it })}
    />
  );
  const pick = (label: string, key: Deed, names: string[]): JSX.Element => (
    <PickName
      label={label}
      value={String(effect[key])}
      names={names}
      onChange={(it) => set({ [key]: it })}
    />
  );
  const who = (label: string, ...more: [string, string][]): JSX.Element => (
    <PickName
      label={label}
      value={effect.whole_army ? WHOLE_ARMY : effect.who}
      names={cast.troops}
      others={[["", "Its own column"], ...more]}
      onChange={(who) => set({ who: who.trim() || null, whole_army: who === WHOLE_ARMY || null })}
    />
  );
  const whom = who("For", [WHOLE_ARMY, "The whole army"]);
  const where = (withAColumn: string): JSX.Element => (
    <PickName
      label="Where"
      value={effect.at}
      names={cast.places}
      others={[["", withAColumn]]}
      onChange={(at) => set({ at: at || null, who: null, ambush: null })}
    />
  );
  switch (deed) {
    case "lose":
    case "gain":
      return (
        <>
          {count("Men", deed, MOST_MEN)} {whom}
        </>
      );
    case "lose_percent":
      return (
        <>
          {count("In %", deed, 100)} {whom}
        </>
      );
    case "halt":
      return (
        <>
          {count("Turns", deed, 52)} {whom}
        </>
      );
    case "state":
      return (
        <>
          <Pick
            label="To"
            value={effect.state ?? "tired"}
            options={STATES}
            onChange={(state) => set({ state })}
          />
          {whom}
        </>
      );
    case "troops":
      return (
        <>
          <Text label="Called" value={effect.troops ?? ""} onChange={(troops) => set({ troops })} />
          {count("Men", "men", MOST_MEN)}
          <Pick
            label="Arm"
            value={effect.arm ?? "infantry"}
            options={worded<Arm>("infantry", "cavalry", "artillery")}
            onChange={(arm) => set({ arm })}
          />
          <Pick
            label="Quality"
            value={effect.quality ?? "trained"}
            options={worded<Quality>("raw", "trained", "veteran")}
            onChange={(quality) => set({ quality })}
          />
          {where("With a column")}
          {!effect.at && who("Joining")}
        </>
      );
    case "general":
      return (
        <>
          <Text
            label="Called"
            value={effect.general ?? ""}
            onChange={(general) => set({ general })}
          />
          <Pick
            label="Rating"
            value={effect.rating ?? 1}
            options={RATINGS}
            onChange={(rating) => set({ rating })}
          />
          <Count
            label="Seniority"
            value={effect.rank ?? 0}
            max={255}
            onChange={(rank) => set({ rank })}
          />
          {who("Joining")}
        </>
      );
    case "withdraw":
      return (
        <>
          {pick("Who", deed, cast.troops)}
          <Count
            label="Men"
            value={effect.men ?? null}
            min={1}
            max={MOST_MEN}
            blank="All"
            onChange={(men) => set({ men })}
          />
        </>
      );
    case "gain_town":
    case "lose_town":
      return pick("Town", deed, cast.towns);
    case "enemy":
      return (
        <>
          {pick("Who", deed, cast.enemies)}
          {count("Men", "men", MOST_MEN)}
          {where("Next to a column")}
          {!effect.at && who("Meeting")}
          {!effect.at && (
            <Tick
              label="In ambush"
              value={!!effect.ambush}
              onChange={(is) => set({ ambush: is || null })}
            />
          )}
        </>
      );
  }
}
