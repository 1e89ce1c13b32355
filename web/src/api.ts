import type * as Server from "./generated";
import { host } from "./host";

type Changes = Server.Rulebook["house"];

type Query = Record<string, string | number | boolean | null | undefined>;

/** The server said no, or with status 0, could not be reached. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** How long a page waits before it asks a lost server again. */
export const RETRY_MILLISECONDS = 1500;

export function isLost(error: unknown): boolean {
  return error instanceof Failure && error.status === 0;
}

/** Whether it was refused because the game or design had been changed elsewhere. */
export function isStale(error: unknown): boolean {
  return error instanceof Failure && error.status === 409;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The address of a request. A value that is null or missing is left out of its query. */
export function address(path: (string | number)[], query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return `/private/${path.map(encodeURIComponent).join("/")}${given.length > 0 ? `?${search}` : ""}`;
}

export async function send(to: string, body?: unknown): Promise<Response> {
  const sent = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await host.fetch(to, sent).catch(() => {
    throw new Failure("Sabretache is not answering. Is the program still running?", 0);
  });
  if (response.ok) return response;
  const refusal: { error?: string } = await response.json().catch(() => ({}));
  throw new Failure(refusal.error ?? response.statusText, response.status);
}

async function json<T>(to: string, body?: unknown): Promise<T> {
  return (await send(to, body)).json();
}

async function text(to: string): Promise<string> {
  return (await send(to)).text();
}

async function file(to: string, body?: unknown): Promise<Blob> {
  return (await send(to, body)).blob();
}

const at = (...path: (string | number)[]): string => address(path);

/** Every request that is not about one game. Those that end in `Link` are for the browser to make. */
export const api = {
  home: (): Promise<Server.HomePage> => json(at("home")),
  builtinMapLink: (id: string): string => at("builtin", id, "map.svg"),
  delete: (item: Server.FolderItem): Promise<Server.FolderItem> => json(at("delete"), item),
  putBack: (item: Server.FolderItem): Promise<Server.FolderItem> => json(at("put-back"), item),
  erase: (item: Server.FolderItem): Promise<null> => json(at("erase"), item),
  manual: (game?: string): Promise<Server.Chapter[]> => json(address(["manual"], { game })),
  start: (game: Server.NewGame): Promise<Server.Started> => json(at("games"), game),
  add: (copy: Blob): Promise<Server.Added> => json(at("copies"), copy),
  backupLink: at("backup"),

  newDesign: (design: Server.NewDesign): Promise<Server.Started> => json(at("designs"), design),
  importFile: (design: Blob, layout?: Server.MapLayout): Promise<Server.Started> =>
    json(address(["imports"], { layout }), design),
  design: (id: string): Promise<Server.Edition> => json(at("designs", id)),
  saveDesign: (id: string, edition: Server.Edition): Promise<Server.DesignCheck> =>
    json(at("designs", id), edition),
  designPictureLink: (id: string): string => at("designs", id, "picture.jpg"),
  designExportLink: (id: string): string => at("designs", id, "export"),
  armyList: (form: Server.ListForm): Promise<Server.ListPreview> => json(at("army-list"), form),
  roster: (units: Server.ListedUnit[]): Promise<Blob> => file(at("roster"), units),

  rulebook: (): Promise<Server.Rulebook> => json(at("rules")),
  weigh: (changes: Changes): Promise<Server.Weighed> => json(at("rules", "odds"), changes),
  readRules: (rules: Blob): Promise<Changes> => json(at("rules", "file"), rules),
  keepRules: (changes: Changes): Promise<null> => json(at("rules"), changes),

  lab: (): Promise<Server.LabStatus | null> => json(at("lab")),
  experiment: (wanted: Server.Experiment): Promise<Server.LabStatus> => json(at("lab"), wanted),
  stopLab: (): Promise<Server.LabStatus | null> => json(at("lab", "cancel"), {}),
  labLink: (name: "results.csv" | "tables.html" | "rules.toml"): string => at("lab", name),

  combat: (form: Server.CombatForm): Promise<Server.CombatCharts> => json(at("combat"), form),
  nations: (): Promise<Server.Nation[]> => json(at("off-table")),
  siege: (spec: Server.SiegeSpec): Promise<[string, string][]> => json(at("siege"), spec),
  calculate: (fight: Server.FightForm): Promise<Server.Calculation> => json(at("off-table"), fight),
};

export type GameApi = ReturnType<typeof gameApi>;

/** Every request about one game. Each names the side that asks, unless there is only one to ask. */
export function gameApi(id: string, side?: Server.Side) {
  const to = (path: (string | number)[], query?: Query): string =>
    address(["games", id, ...path], { ...query, side });
  const at = (...path: (string | number)[]): string => to(path);
  return {
    seating: (): Promise<Server.Seating | null> => json(at("seating")),
    page: (whole_log: boolean): Promise<Server.GamePage> => json(to([], { whole_log })),
    act: (request: Server.Request, whole_log: boolean): Promise<Server.GamePage> =>
      json(to([], { whole_log }), request),
    rename: (name: string): Promise<string> => json(at("name"), name),
    map: (): Promise<string> => text(at("map.svg")),
    area: ({ x, y }: { x: number; y: number }): Promise<Server.AreaView> => json(at("areas", x, y)),
    hint: (): Promise<Server.Hint> => json(at("hint")),
    rehearsals: (): Promise<Record<string, string>> => json(at("rehearsals")),
    umpire: (): Promise<Server.UmpireView> => json(at("umpire")),
    rules: (): Promise<Changes> => json(at("rules")),
    rosterLink: at("roster.csv"),
    downloadLink: at("download"),

    /** With a `fight`, these two are for its form, opened again. */
    table: (fight?: number): Promise<Server.TableView> =>
      json(fight ? at("results", fight) : at("table")),
    draft: (answers: Server.Answers, fight?: number): Promise<Server.Preview> =>
      json(fight ? at("results", fight) : at("table", "draft"), answers),
    packLink: at("pack.html"),
    plainPackLink: at("plain-pack.html"),

    diary: (edition: Server.DiaryEdition): Promise<Server.DiaryView> =>
      json(to(["diary"], edition)),
    exportDiary: (wanted: Server.Export): Promise<Blob> => file(at("diary"), wanted),
    note: (note: Server.NewNote): Promise<null> => json(at("notes"), note),
    addPhotograph: (picture: Blob): Promise<number> => json(at("photographs"), picture),
    photographLink: (photograph: number): string => at("photographs", photograph),
    recap: (): Promise<Server.Welcome> => json(at("recap")),
    biography: (kind: "regiments" | "generals", number: number): Promise<Server.Biography> =>
      json(at(kind, number)),
    records: (): Promise<Server.Records> => json(at("records")),

    battle: (number: number): Promise<Server.BattleReplay> => json(at("battles", number)),
    moments: (): Promise<Server.Moment[]> => json(at("moments")),
    moment: (moment: number): Promise<Server.PastView> => json(at("moments", moment)),
    mapAt: (moment: number): Promise<string> => text(at("moments", moment, "map.svg")),
    branch: (moment: number): Promise<Server.Started> => json(at("moments", moment), {}),
  };
}
