import type { ComponentChildren, JSX } from "preact";
import type { CourseFile, EventFile, Owner } from "../generated";
import { without } from "../lists";
import { Count, Day, Text, Tick } from "../parts/Fields";
import { Pick } from "../parts/Pick";
import { Effects, PickName } from "./Effects";
import { type Cast, type Cue, cueOf, withCue } from "./event";

const MOST_CHOICES = 3;

type Props = {
  event: EventFile;
  cast: Cast;
  /** Whom it can happen to. The first is meant if the event does not say. */
  sides: [Owner, string][];
  /** What it means here for an event not to say when it happens, and any fields for that. */
  otherwise: string;
  children?: ComponentChildren;
  onChange: (event: EventFile) => void;
};

/** One written event, in the editor or under the umpire's pen. */
export function EventForm({
  event,
  cast,
  sides,
  otherwise,
  children,
  onChange,
}: Props): JSX.Element {
  const set = (change: Partial<EventFile>): void => onChange({ ...event, ...change });
  const [cue, { choices }] = [cueOf(event), event];
  const cues: [Cue, string][] = [
    ["on", "On a date"],
    ["at", "On reaching a place"],
    ["taken", "On taking a town"],
    ["chance", "By chance"],
    ["call", otherwise],
  ];
  const course = (number: number): CourseFile => ({ label: `Choice ${number}`, effects: [] });
  const setCourse = (index: number, change: Partial<CourseFile>): void =>
    set({ choices: choices.map((it, place) => (place === index ? { ...it, ...change } : it)) });
  return (
    <div class="event-form">
      <div class="fields">
        <Text
          label="Its name"
          value={event.name}
          maxLength={60}
          onChange={(name) => set({ name })}
        />
        {sides.length > 1 && (
          <Pick
            label="It happens to"
            value={event.side ?? sides[0]?.[0] ?? "player"}
            options={sides}
            onChange={(side) => set({ side })}
          />
        )}
      </div>
      <Text
        label="What happened"
        isLong
        value={event.text}
        maxLength={2000}
        onChange={(text) => set({ text })}
      />
      <div class="fields">
        <Pick
          label="When"
          value={cue}
          options={cues}
          onChange={(cue) => onChange(withCue(event, cue, cast))}
        />
        {cue === "on" && <Day label="The date" value={event.on} onChange={(on) => set({ on })} />}
        {cue === "at" && (
          <PickName
            label="The place"
            value={event.at}
            names={cast.places}
            onChange={(at) => set({ at })}
          />
        )}
        {cue === "taken" && (
          <PickName
            label="The town"
            value={event.taken}
            names={cast.towns}
            onChange={(taken) => set({ taken })}
          />
        )}
        {cue === "chance" && (
          <Count
            label="One turn in"
            value={event.chance}
            min={1}
            max={200}
            onChange={(chance) => set({ chance })}
          />
        )}
        {cue === "call" && children}
        {cue !== "on" && cue !== "call" && (
          <>
            <Day
              label="Not before"
              mayBeBlank
              value={event.from}
              onChange={(from) => set({ from })}
            />
            <Day
              label="Not after"
              mayBeBlank
              value={event.until}
              onChange={(until) => set({ until })}
            />
          </>
        )}
        {cue === "chance" && (
          <Tick label="More than once" value={event.again} onChange={(again) => set({ again })} />
        )}
      </div>
      <Effects effects={event.effects} cast={cast} onChange={(effects) => set({ effects })} />
      {choices.map(({ label, text, effects }, index) => (
        <section key={index} class="course" aria-label={`Choice ${index + 1}`}>
          <Text
            label={index === 0 ? "Either" : "Or"}
            value={label}
            onChange={(label) => setCourse(index, { label })}
          />
          <Text
            label="As the diary tells it (optional)"
            value={text ?? ""}
            maxLength={2000}
            onChange={(text) => setCourse(index, { text: text || null })}
          />
          <Effects
            effects={effects}
            cast={cast}
            onChange={(effects) => setCourse(index, { effects })}
          />
          <button
            type="button"
            class="link"
            onClick={() => set({ choices: choices.length > 2 ? without(choices, index) : [] })}
          >
            {choices.length > 2 ? "Remove this choice" : "Remove both choices"}
          </button>
        </section>
      ))}
      {choices.length < MOST_CHOICES && (
        <button
          type="button"
          class="link"
          onClick={() =>
            set({
              choices:
                choices.length > 0
                  ? [...choices, course(choices.length + 1)]
                  : [course(1), course(2)],
            })
          }
        >
          {choices.length > 0 ? "Add another choice" : "Offer a choice"}
        </button>
      )}
    </div>
  );
}
