import { useMemo, useRef } from "preact/hooks";
import { api } from "../api";
import type { Cell } from "../board/tiling";
import { usePicture } from "../hooks";
import type { DesignDraft } from "./draft";
import { between, cellsOf } from "./ground";
import { type Tool, use } from "./tools";

const PICTURE = 'href="#picture"';

/** The ground as the server last drew it, with the address of any picture filled in. */
export function useGround(draft: DesignDraft): string | undefined {
  const ground = draft.check.value?.check.sketch?.ground;
  const address = usePicture(
    ground?.includes(PICTURE) ? api.designPictureLink(draft.id) : undefined,
  );
  return useMemo(
    () => ground?.replace(PICTURE, address ? `href="${address}"` : ""),
    [ground, address],
  );
}

/** Paints as the pointer moves. One stroke is one step, for Undo. */
export function useBrush(draft: DesignDraft, tool: Tool): (cell: Cell, isFirst: boolean) => void {
  const stroke = useRef<{ last: Cell }>(undefined);
  return (cell, isFirst) => {
    if (isFirst || !stroke.current) stroke.current = { last: cell };
    const gesture = stroke.current;
    draft.edit(
      (design) => use(tool, design, between(gesture.last, cell, cellsOf(design))),
      gesture,
    );
    gesture.last = cell;
  };
}
