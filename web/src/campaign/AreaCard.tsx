import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Cell, same } from "../board/geometry";
import { other, strength } from "../format";
import type { AreaView, ChoiceView } from "../generated";
import { ChoiceButton } from "../parts/ChoiceButton";
import type { Page, Session } from "../session";

type Props = {
  session: Session;
  page: Page<"campaign">;
  cell: Cell;
  choices: ChoiceView[];
  onClose: () => void;
};

/** What is in the square that was picked, what can be done there, or why nothing can. */
export function AreaCard({ session, page, cell, choices, onClose }: Props): JSX.Element | null {
  const [area, setArea] = useState<AreaView | null>(null);
  useEffect(() => {
    session.api.area(cell).then(setArea, onClose);
  }, [cell]);
  if (!area) return null;

  const { places, columns, rumours, side } = page.view.state;
  const place = places.find((each) => same(each.at, area.at));
  return (
    <section class="area-card" aria-label={area.name}>
      <button type="button" class="close" aria-label="Close" onClick={onClose}>
        <X />
      </button>
      <h2>{area.name}</h2>
      <p class="aside">
        {[area.at.reference, area.ground, place?.objective && "Objective", place?.depot && "Depot"]
          .filter(Boolean)
          .join(" · ")}
      </p>
      {place?.status && <p>{place.status}.</p>}
      {place?.note && <p class="note">{place.note}</p>}
      {columns
        .filter((column) => same(column.at, area.at))
        .map((column) => (
          <p key={column.id} class="force" data-side={column.side}>
            <b>{column.name}</b>{" "}
            {[column.men > 0 && `${strength(column)} men`, ...column.status]
              .filter(Boolean)
              .join(". ")}
          </p>
        ))}
      {rumours
        .filter((rumour) => same(rumour.at, area.at))
        .map(({ name, text }) => (
          <p key={name} class="force rumour" data-side={other(side)}>
            <b>{name}</b> {text}
          </p>
        ))}
      {area.why_not && <p class="error">{area.why_not}</p>}
      {choices.map((choice) => (
        <ChoiceButton key={choice.command} session={session} choice={choice} />
      ))}
    </section>
  );
}
