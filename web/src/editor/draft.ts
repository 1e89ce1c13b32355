import { signal } from "@preact/signals";
import { api, isLost, isStale, messageOf, RETRY_MILLISECONDS } from "../api";
import type { Design, DesignCheck, Edition } from "../generated";

const PAUSE_MILLISECONDS = 350;
const MOST_UNDOS = 200;

/** Changes a copy of a file, as one step that can be undone. */
export type Edit<File> = (change: (file: File) => unknown) => void;

/** The designs with changes that the server has not yet had. They go on saving behind any page. */
const unsaved = new Map<string, DesignDraft>();

export function warnIfUnsaved(event: BeforeUnloadEvent): void {
  if (unsaved.size > 0) event.preventDefault();
}

/** For a page that lists designs, and must not be behind the editor. */
export async function saveAllDesigns(): Promise<void> {
  await Promise.all([...unsaved.values()].map((draft) => draft.save()));
}

/** One design in the editor: its past and future, and the saving of it. */
export class DesignDraft {
  readonly design;
  /** The server's last word, and the design that it was about. */
  readonly check = signal<{ of: Design; check: DesignCheck } | null>(null);
  readonly trouble = signal("");
  readonly past = signal<Design[]>([]);
  readonly future = signal<Design[]>([]);
  private revision: number;
  private gesture: unknown;
  private timer?: ReturnType<typeof setTimeout>;
  private saving: Promise<void> = Promise.resolve();

  constructor(
    readonly id: string,
    edition: Edition,
  ) {
    this.design = signal(edition.design);
    this.revision = edition.revision;
    this.save();
  }

  /** A design that was left before its changes were saved is taken up again as it was. */
  static async open(id: string): Promise<DesignDraft> {
    return unsaved.get(id) ?? new DesignDraft(id, await api.design(id));
  }

  get isSaved(): boolean {
    return this.check.value?.of === this.design.value;
  }

  /** Changes that share a `gesture`, such as one stroke of the brush, are undone together. */
  edit(change: (design: Design) => unknown, gesture?: unknown): void {
    const design = structuredClone(this.design.value);
    change(design);
    if (JSON.stringify(design) === JSON.stringify(this.design.value)) return;
    if (gesture === undefined || gesture !== this.gesture)
      this.past.value = [...this.past.value.slice(-MOST_UNDOS), this.design.value];
    this.gesture = gesture;
    this.future.value = [];
    this.show(design);
  }

  step(way: "undo" | "redo"): void {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const design = from.value.at(-1);
    if (!design) return;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, this.design.value];
    this.gesture = undefined;
    this.show(design);
  }

  /** One at a time, because each must name the revision that the last one made. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.saving = this.saving.then(async () => {
      const design = this.design.value;
      if (this.isSaved) return void unsaved.delete(this.id);
      try {
        const check = await api.saveDesign(this.id, { revision: this.revision, design });
        this.revision = check.revision;
        this.check.value = { of: design, check };
        this.trouble.value = "";
        if (this.isSaved) unsaved.delete(this.id);
      } catch (failure) {
        this.trouble.value = `Not saved. ${messageOf(failure)}`;
        if (isLost(failure)) this.saveAfter(RETRY_MILLISECONDS);
        // It can never be saved, so the design is next opened as the other tab left it.
        if (isStale(failure)) unsaved.delete(this.id);
      }
    });
    return this.saving;
  }

  private show(design: Design): void {
    this.design.value = design;
    unsaved.set(this.id, this);
    this.saveAfter(PAUSE_MILLISECONDS);
  }

  private saveAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), milliseconds);
  }
}
