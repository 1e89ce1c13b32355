import { X } from "lucide-preact";
import { createContext, type JSX } from "preact";
import { worded } from "../format";
import type { BattleFile, CampaignFile, Colour, Quality } from "../generated";
import type { DesignDraft, Edit } from "./draft";

type Files = { campaign: CampaignFile; battle: BattleFile };

export const COLOURS = worded<Colour>("blue", "red", "green", "gold", "black");
export const QUALITIES = worded<Quality>("raw", "trained", "veteran");

/** What a design can name, under its own rules. */
export const NamedInRules = createContext<{
  profiles: [string, string][];
  events: string[];
  locations: string[];
}>({ profiles: [], events: [], locations: [] });

export function editOf<Kind extends keyof Files>(
  draft: DesignDraft,
  kind: Kind,
): Edit<Files[Kind]> {
  return (change) =>
    draft.edit((design) => design.kind === kind && change(design.file as Files[Kind]));
}

/** The way to edit one thing inside a file. */
export function within<Outer, Inner>(
  edit: Edit<Outer>,
  find: (outer: Outer) => Inner | undefined,
): Edit<Inner> {
  return (change) =>
    edit((outer) => {
      const inner = find(outer);
      if (inner) change(inner);
    });
}

/** The way to set some of a thing's fields. */
export function setter<Thing extends object>(edit: Edit<Thing>): (changes: Partial<Thing>) => void {
  return (changes) => edit((thing) => Object.assign(thing, changes));
}

export function Remove({ what, onClick }: { what: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="remove" aria-label={`Remove ${what}`} onClick={onClick}>
      <X />
    </button>
  );
}
