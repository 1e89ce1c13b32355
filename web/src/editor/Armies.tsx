import type { JSX } from "preact";
import { ListReader } from "../armies/ListReader";
import { grouped, type Recruit } from "../armies/recruits";
import { inSentence, worded } from "../format";
import type {
  ArmyFile,
  BattleFile,
  BattleUnitFile,
  CommandSystem,
  Formation,
  Side,
  Troop,
} from "../generated";
import { here } from "../navigation";
import { Count, Text, Tick } from "../parts/Fields";
import { Pick } from "../parts/Pick";
import type { Edit } from "./draft";
import { PickColour, QUALITIES, Remove, setter, within } from "./parts";

const TROOPS = worded<Troop>(
  "infantry",
  "light-infantry",
  "cavalry",
  "light-cavalry",
  "artillery",
  "heavy-artillery",
  "horse-artillery",
);
const COMMAND: [CommandSystem, string][] = [
  ["pips", "PIPs"],
  ...worded<CommandSystem>("free", "cards", "written-orders"),
];
const A_BATTALION: BattleUnitFile = {
  name: "A new unit",
  type: "infantry",
  quality: "trained",
  hit_points: null,
  lancers: false,
  screen: false,
  at: null,
  facing: null,
  formation: null,
  arrives: 0,
};

function asUnit({ name, troop, quality, style }: Recruit): BattleUnitFile {
  return { ...A_BATTALION, name, type: troop, quality, lancers: style === "lancers" };
}

/** A battle's two armies. */
export function Armies({ file, edit }: { file: BattleFile; edit: Edit<BattleFile> }): JSX.Element {
  return (
    <>
      {(["first", "second"] as const).map((side) => (
        <Army key={side} side={side} army={file[side]} edit={within(edit, (file) => file[side])} />
      ))}
    </>
  );
}

function Army({
  side,
  army,
  edit,
}: {
  side: Side;
  army: ArmyFile;
  edit: Edit<ArmyFile>;
}): JSX.Element {
  const [set, title] = [setter(edit), side === "first" ? "At the near edge" : "At the far edge"];
  const enlist = (recruits: Recruit[]): void =>
    edit((army) => {
      const [senior, next] = recruits
        .flatMap(({ generals }) => generals)
        .sort((one, other) => other.rank - one.rank);
      const isFirst = army.units.length + army.brigade.length === 0;
      if (senior && senior.rank > (next?.rank ?? 0) && isFirst) army.commander = senior.name;
      for (const [name, units] of grouped(recruits, "brigade")) {
        const { brigade, division } = units[0] ?? {};
        const general = units
          .flatMap(({ generals }) => generals)
          .find(({ commands }) => commands === (brigade ?? division));
        if (name)
          army.brigade.push({ name, general: general?.name ?? null, units: units.map(asUnit) });
        else army.units.push(...units.map(asUnit));
      }
    });
  return (
    <section class="card party" aria-label={title} data-side={side}>
      <h2>{title}</h2>
      <div class="fields">
        <Text label="Called" value={army.name} onChange={(name) => set({ name })} />
        <Text
          label="Commander"
          value={army.commander}
          onChange={(commander) => set({ commander })}
        />
        <PickColour value={army.colour} onChange={(colour) => set({ colour })} />
        <Pick
          label="Command"
          value={army.command}
          options={COMMAND}
          onChange={(command) => set({ command })}
        />
        <Count
          label="Extra units to spare"
          value={army.resolve}
          min={-32}
          max={32}
          onChange={(resolve) => set({ resolve: resolve ?? 0 })}
        />
      </div>
      <Tick
        label="It may rearrange its units before the battle"
        value={army.deploys}
        onChange={(deploys) => set({ deploys })}
      />
      <h3>With the commander</h3>
      <Units units={army.units} edit={within(edit, ({ units }) => units)} />
      {army.brigade.map((brigade, index) => (
        <div key={index} class="formation">
          <div class="fields">
            <Text
              label="Brigade"
              value={brigade.name}
              onChange={(name) => setter(within(edit, (army) => army.brigade[index]))({ name })}
            />
            <Text
              label="Its general"
              mayBeBlank
              maxLength={80}
              value={brigade.general ?? ""}
              onChange={(name) =>
                setter(within(edit, (army) => army.brigade[index]))({
                  general: name.trim() || null,
                })
              }
            />
            <Remove
              what={brigade.name}
              onClick={() => edit((army) => army.brigade.splice(index, 1))}
            />
          </div>
          <Units units={brigade.units} edit={within(edit, (army) => army.brigade[index]?.units)} />
        </div>
      ))}
      <div class="actions">
        <ListReader
          title={`An army list for ${inSentence(army.name)}`}
          name={`${here()} list ${side}`}
          uses={[["Add these units", enlist]]}
        />
        <button
          type="button"
          class="button"
          onClick={() =>
            edit((army) =>
              army.brigade.push({ name: "A new brigade", general: null, units: [A_BATTALION] }),
            )
          }
        >
          Add a brigade by hand
        </button>
      </div>
    </section>
  );
}

function Units({
  units,
  edit,
}: {
  units: BattleUnitFile[];
  edit: Edit<BattleUnitFile[]>;
}): JSX.Element {
  return (
    <div>
      <ul class="lines in-battle">
        {units.map((unit, index) => {
          const set = setter(within(edit, (units) => units[index]));
          const [isFoot, isHorse, isGuns] = [
            unit.type === "infantry",
            unit.type.endsWith("cavalry"),
            unit.type.endsWith("artillery"),
          ];
          const formations = isGuns
            ? worded<Formation>("deployed", "limbered")
            : isFoot
              ? worded<Formation>("line", "column", "square")
              : worded<Formation>("line");
          return (
            <li key={index}>
              <Text label="Unit" value={unit.name} onChange={(name) => set({ name })} />
              <Pick
                label="Type"
                value={unit.type}
                options={TROOPS}
                onChange={(type) => set({ type, formation: null, screen: false, lancers: false })}
              />
              <Pick
                label="Quality"
                value={unit.quality}
                options={QUALITIES}
                onChange={(quality) => set({ quality })}
              />
              <Count
                label="Hit points"
                value={unit.hit_points}
                min={1}
                max={30}
                blank="usual"
                onChange={(hit_points) => set({ hit_points })}
              />
              <Pick
                label="Starts"
                value={unit.formation ?? (isGuns ? "deployed" : "line")}
                options={formations}
                onChange={(formation) => set({ formation })}
              />
              <Count
                label="Arrives in turn"
                value={unit.arrives || null}
                max={200}
                blank="at once"
                onChange={(turn) => set({ arrives: turn ?? 0 })}
              />
              <span>
                {isFoot && (
                  <Tick label="Screen" value={unit.screen} onChange={(screen) => set({ screen })} />
                )}
                {isHorse && (
                  <Tick
                    label="Lancers"
                    value={unit.lancers}
                    onChange={(lancers) => set({ lancers })}
                  />
                )}
              </span>
              <Remove what={unit.name} onClick={() => edit((units) => units.splice(index, 1))} />
            </li>
          );
        })}
      </ul>
      <button type="button" class="link" onClick={() => edit((units) => units.push(A_BATTALION))}>
        Add a unit
      </button>
    </div>
  );
}
