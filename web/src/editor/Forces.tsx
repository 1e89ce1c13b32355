import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import { ListReader, type Use } from "../armies/ListReader";
import { generalsOf, grouped, nationFor, type Recruit } from "../armies/recruits";
import { follow } from "../events/event";
import { count, download, figure, inSentence } from "../format";
import type { CampaignFile, FormationFile, ListedUnit, Owner, UnitFile } from "../generated";
import { here } from "../navigation";
import { Count, Text, Tick } from "../parts/Fields";
import type { Edit } from "./draft";
import { FormationEditor } from "./FormationEditor";
import { PickNamed, useNamed } from "./named";
import { PickColour, setter, within } from "./parts";

type Props = { file: CampaignFile; edit: Edit<CampaignFile> };

function asUnit(
  { name, arm, style, quality, men, brigade, division }: Recruit,
  profile: string | null,
): UnitFile {
  return {
    name,
    arm,
    style,
    quality,
    profile,
    men: arm === "boats" ? null : men,
    capacity: arm === "boats" ? men : null,
    guns: null,
    brigade,
    division,
  };
}

/** A campaign's two sides. */
export function Forces({ file, edit }: Props): JSX.Element {
  const hasColumns = file.column.some(({ side }) => side === "opponent");
  const [isAsked, setAsked] = useState(false);
  const isOpposed = hasColumns || isAsked;
  const tables = (owner: Owner): JSX.Element => (
    <>
      <h3>Who the event and location tables bring, on this side</h3>
      <Formations file={file} edit={edit} owner={owner} list="enemy" />
    </>
  );
  return (
    <>
      <Party file={file} edit={edit} owner="player">
        <Formations file={file} edit={edit} owner="player" list="column" />
        {isOpposed && tables("player")}
      </Party>
      <Party file={file} edit={edit} owner="opponent">
        {!hasColumns && (
          <Tick label="He has columns that march, as mine do" value={isAsked} onChange={setAsked} />
        )}
        {isOpposed && <Formations file={file} edit={edit} owner="opponent" list="column" />}
        {isOpposed ? (
          tables("opponent")
        ) : (
          <Formations file={file} edit={edit} owner="opponent" list="enemy" />
        )}
        <p class="aside">
          The dice say how many men the tables bring, from about half the usual force to half as
          many again. These lists say what they are made of.
        </p>
      </Party>
    </>
  );
}

function Party({
  file,
  edit,
  owner,
  children,
}: Props & { owner: Owner; children: ComponentChildren }): JSX.Element {
  const [party, set] = [file[owner], setter(within(edit, (file) => file[owner]))];
  const title = owner === "player" ? "My side" : "The enemy";
  return (
    <section
      class="card party"
      aria-label={title}
      data-side={owner === "player" ? "first" : "second"}
    >
      <h2>{title}</h2>
      <div class="fields">
        <Text label="Called" value={party.name} onChange={(name) => set({ name })} />
        <PickNamed
          kind="nation"
          label="Nation"
          value={party.profile}
          onChange={(profile) => profile && set({ profile })}
        />
        <PickColour value={party.colour} onChange={(colour) => set({ colour })} />
        {(party.ships > 0 || file.map.places.some((place) => place.port)) && (
          <Count
            label="Ships for so many men"
            value={party.ships || null}
            blank="None"
            onChange={(ships) => set({ ships: ships ?? 0 })}
          />
        )}
        {owner === "opponent" && (
          <Count
            label="A usual force, in men"
            value={file.reference_strength}
            min={10}
            max={200_000}
            onChange={(men) => men && setter(edit)({ reference_strength: men })}
          />
        )}
      </div>
      {file.careers && (owner === "player" || file.column.some(({ side }) => side === owner)) && (
        <Text
          label="Officers to step up if a column loses all its generals, with commas between"
          mayBeBlank
          value={party.successors.join(", ")}
          onChange={(names) =>
            set({
              successors: names
                .split(",")
                .map((name) => name.trim())
                .filter(Boolean),
            })
          }
        />
      )}
      {children}
    </section>
  );
}

/** One side's part of the file's columns, or of the forces that its tables bring. */
function Formations({
  file,
  edit,
  owner,
  list,
}: Props & { owner: Owner; list: "column" | "enemy" }): JSX.Element {
  const nations = useNamed("nation");
  const usual: Owner = list === "column" ? "player" : "opponent";
  const listOf = (file: CampaignFile): FormationFile[] => file[list];
  const formations = [...listOf(file).entries()].filter(
    ([, { side }]) => (side ?? usual) === owner,
  );
  const [open, setOpen] = useState(owner === usual ? formations[0]?.[0] : undefined);
  const noun = list === "column" ? "column" : "force";

  function profileOf({ nation }: Recruit): string | null {
    const profile = nationFor(nation, nations.options);
    return profile === file[owner].profile ? null : profile;
  }
  function add(groups: [string | null, Recruit[]][]): void {
    setOpen(file[list].length);
    nations.using(
      groups.flatMap(([, units]) => units.map(profileOf)),
      () => append(groups),
    );
  }
  function append(groups: [string | null, Recruit[]][]): void {
    edit((file) => {
      const friend = file.column.find(({ side }) => (side ?? "player") === owner);
      const town = file.map.places.find((place) =>
        owner === "player" ? place.friendly : place.hostile,
      );
      for (const [brigade, units] of groups) {
        const wanted = brigade ?? (owner === "opponent" ? "The enemy’s army" : `The main ${noun}`);
        const namesakes = listOf(file).filter(({ name }) => name.startsWith(wanted)).length;
        const formation = {
          name: namesakes > 0 ? `${wanted} (${namesakes + 1})` : wanted,
          side: owner === usual ? null : owner,
          profile: null,
          one_of_many: false,
          otherwise: null,
          generals: generalsOf(units),
          units: units.map((unit) => asUnit(unit, profileOf(unit))),
        };
        if (list === "enemy") file.enemy.push(formation);
        else
          file.column.push({
            ...formation,
            at: friend?.at || town?.at || town?.name || "",
            garrison: false,
            arrives: null,
          });
      }
    });
  }
  /** Renames a formation, or with `null` removes it. Places and events that name it follow. */
  function replace(index: number, formation: FormationFile, name: string | null): void {
    edit((file) => {
      for (const place of list === "enemy" ? file.map.places : [])
        if (place.enemy === formation.name) place.enemy = name;
      for (const enemy of list === "enemy" ? file.enemy : [])
        if (enemy.otherwise === formation.name) enemy.otherwise = name;
      const kind = list === "enemy" ? "enemy" : "troops";
      if (name) follow(file.event, kind, (it) => it === formation.name, name);
      listOf(file).splice(index, 1, ...(name === null ? [] : [{ ...formation, name }]));
    });
  }
  async function exportRoster(): Promise<void> {
    const listed = ([, formation]: [number, FormationFile]): ListedUnit[] =>
      formation.units.map((unit) => ({
        ...unit,
        men: unit.men ?? unit.capacity,
        brigade: unit.brigade ?? (unit.division ? null : formation.name),
        nation:
          new Map(nations.options).get(unit.profile ?? formation.profile ?? file[owner].profile) ??
          null,
      }));
    download(`${file[owner].name}.csv`, await api.roster(formations.flatMap(listed)));
  }

  return (
    <>
      {formations.map(([index, formation]) => (
        <details
          key={index}
          open={index === open}
          onToggle={(event) => event.currentTarget.open && setOpen(index)}
        >
          <summary>
            {formation.name}{" "}
            <small>
              {count(formation.units.length, "unit")},{" "}
              {figure(formation.units.reduce((sum, unit) => sum + (unit.men ?? 0), 0))} men
            </small>
          </summary>
          {index === open && (
            <FormationEditor
              file={file}
              formation={formation}
              edit={within(edit, (file) => listOf(file)[index])}
              onRename={(name) => replace(index, formation, name)}
              onRenameMember={(old, name) =>
                edit((file) => follow(file.event, "troops", (it) => it === old, name))
              }
              onRemove={() => replace(index, formation, null)}
            />
          )}
        </details>
      ))}
      <div class="actions">
        <ListReader
          title={`An army list for ${inSentence(file[owner].name)}`}
          name={`${here()} list ${owner} ${list}`}
          nations={nations.options}
          uses={[
            [`Add as one ${noun}`, (units) => add([[null, units]])],
            ...(["division", "brigade"] as const).map(
              (by): Use => [
                `A ${noun} for each ${by}`,
                (units) => add(grouped(units, by)),
                (units) => units.some((unit) => unit[by]) && grouped(units, by).length > 1,
              ],
            ),
          ]}
        />
        <button type="button" class="button" onClick={() => add([[null, []]])}>
          Add a {noun} by hand
        </button>
        {formations.length > 0 && (
          <button type="button" class="button" onClick={exportRoster}>
            Export as CSV
          </button>
        )}
      </div>
    </>
  );
}
