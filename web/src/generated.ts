// Generated from the Rust types by `REGENERATE=1 cargo test`.

export type About = { "regiment": string } | { "general": string } | { "paragraph": Paragraph };

export type Action = { "command": string } | "undo" | "redo" | { "own_dice": boolean } | { "computer": BySide<boolean> } | { "opponent": Opponent } | { "delegate": { brigade: number, over: boolean, } } | { "seat": { side: Side, column: number | null, seat: Seat, } } | { "lift_fog": boolean } | { "rules": { [key in string]: JsonValue } } | { "kit": Kit } | { "paint": { x: number, y: number, ground: Ground, } } | { "result": Answers } | { "refile": { fight: number, answers: Answers, reason: string, } } | { "umpire": { stroke: RulingRequest, reason: string, } } | { "roll_again": { reason: string, } };

export type Added = {
/**
 * The ids of the games that the file is a copy of.
 */
games: Array<string>,
/**
 * For a backup, what came of it.
 */
report: string | null, };

export type Addition = {
/**
 * Where it is in the rules.
 */
path: Array<string>,
/**
 * To the printed rules.
 */
changes: { [key in string]: JsonValue }, };

export type Anchor = { turn: number, fight: number | null,
/**
 * How many events of the history come before it, which tells the passages of a turn apart.
 */
moment: number | null, };

export type Answers = { mark: string, counting: Counting,
/**
 * One for each row.
 */
cells: Array<string>, };

export type AreaView = { at: Spot, name: string, ground: string,
/**
 * While a route is being chosen, why the move cannot end here.
 */
why_not: string | null,
/**
 * The standing orders that would send the column here.
 */
head_for: Array<ChoiceView>, no_way: string | null, };

export type Arm = "infantry" | "cavalry" | "artillery" | "boats";

export type ArmyFile = { name: string, colour: Colour, commander: string, command: CommandSystem,
/**
 * Added to the units that it can have SHAKEN or lost before it gives in.
 */
resolve: number,
/**
 * Whether it may rearrange its units within its own rows before the battle.
 */
deploys: boolean,
/**
 * Those in no brigade.
 */
units: Array<BattleUnitFile>, brigade: Array<BrigadeFile>, };

export type ArmyForm = { profile: string,
/**
 * As typed.
 */
men: string, general: number, veteran: boolean, raw: boolean, tired: boolean, forced_march: boolean, unsupplied: boolean, };

export type ArmyList = {
/**
 * One for every line that is not blank, or for each thing in a line that lists several.
 */
rows: Array<ListRow>,
/**
 * Those about the list as a whole.
 */
doubts: Array<string>,
/**
 * The columns that might hold the men: the place and heading of each.
 */
columns: Array<[number, string]>,
/**
 * The place of the one that does.
 */
men_column: number | null,
/**
 * Unless it is all in men.
 */
scale: ListScale | null, };

export type ArmyReport = { name: string,
/**
 * In a campaign, whose army it is.
 */
side: Side | null, nation: string, men: string, die: number, modifiers: Array<ModifierView>, score: string, fate: Fate, losses: string, regiments: Array<RegimentLoss>, };

export type ArmyState = { name: string, colour: Colour,
/**
 * Its units that are SHAKEN or lost, and the number at which it gives in.
 */
losses: number, limit: number, brigades: Array<BrigadeView>, };

export type Awaits = "nothing" | "event" | "cataract" | "location" | "enemy" | "friends";

export type Bar = { label: string,
/**
 * From 3, the best, to −3.
 */
grade: number, chance: number,
/**
 * `15 in 36`
 */
exact: string, percent: string, };

export type Barred = { label: string, why: string, };

export type BattleFile = { title: string, summary: string, briefing: string,
/**
 * A line of letters for each row of squares. The first side is at the bottom.
 */
ground: string,
/**
 * Whether woods and steep hills are open to all troops.
 */
open_woods: boolean,
/**
 * The side that moves first. Without one, a die decides.
 */
attacker: Side | null, turn_limit: number, objectives: Array<Objective>, first: ArmyFile, second: ArmyFile, lesson: Array<Lesson>,
/**
 * Changes to the rules, as in a house-rules file.
 */
rules: { [key in string]: JsonValue }, };

export type BattleReplay = {
/**
 * As SVG.
 */
ground: string, frames: Array<Frame>, };

export type BattleState = { title: string, turn: number, turn_limit: number, phasing: Side, deciding: Side,
/**
 * Which step of the bound it is, from 1 to 5; otherwise 0.
 */
phase: number, over: boolean, armies: BySide<ArmyState>, units: Array<UnitView>, objectives: Array<ObjectiveView>, };

export type BattleUnitFile = { name: string, type: Troop, quality: Quality,
/**
 * In place of those for its type and quality.
 */
hit_points: number | null, lancers: boolean, screen: boolean,
/**
 * Without a square, it is given one near its baseline.
 */
at: Square | null, facing: Facing | null, formation: Formation | null,
/**
 * The turn in which it comes on, at the edge of the table.
 */
arrives: number, };

export type BattleView = { finished: boolean, prompt: string, heading: string, rule: string, choices: Array<ChoiceView>, state: BattleState, log: Array<LogTurn>, own_dice: boolean, computer: BySide<boolean>, opponent: Opponent,
/**
 * Once the battle is over, the temperament that was dealt in secret.
 */
revealed: Temperament | null,
/**
 * The player's brigades that the computer has been handed.
 */
delegated: Array<number>, briefing: Array<string>,
/**
 * How it is won, and then who is still to come.
 */
terms: Array<string>, lesson: LessonView | null,
/**
 * Once it is over, each side's in all, and by units.
 */
losses: Array<[string, Array<string>]>,
/**
 * The fire that is planned for each unit, with its odds.
 */
shots: Array<Shot>, };

export type Beginning = { is_battle: boolean, is_generated: boolean, width: number, height: number, layout: MapLayout, };

export type Biography = {
/**
 * What it is, in a few words each.
 */
particulars: Array<string>, side: Side, story: Array<string>, subject: Life,
/**
 * What a note on it is about, and those that there are.
 */
about: About, notes: Array<Note>, };

export type BlockView = { "kind": "prose", text: string, paragraph: Paragraph, rewritten: [number, string] | null, } | { "kind": "aside", text: string, } | { "kind": "map", picture: string, caption: string, } | { "kind": "bill", sides: Array<[string, string]>, } | { "kind": "working", heading: string, lines: Array<string>, } | { "kind": "note", note: Note, lines: Array<string>, address: string | null, };

export type BrigadeFile = { name: string, general: string | null, units: Array<BattleUnitFile>, };

export type BrigadeView = { id: number, name: string,
/**
 * Its general, if he has a name that is not in its own.
 */
commander: string | null,
/**
 * The hit points that it has lost, and the loss that breaks it. The commander's own troops have none.
 */
breaking: [number, number] | null, broken: boolean,
/**
 * What it has to act with in this bound: PIPs, a card or a written order.
 */
command: string, general: Spot | null, courier: Spot | null, };

export type ByRole<T> = { attacker: T, defender: T, };

export type BySide<T> = { first: T, second: T, };

export type Calculation = { odds: OddsView, fight: FightReport | null, };

export type CampaignFile = { title: string,
/**
 * A sentence or two for the home page.
 */
summary: string,
/**
 * Paragraphs, with a blank line between them.
 */
briefing: string,
/**
 * What is said when the campaign is won.
 */
victory: string,
/**
 * What is said when it is lost.
 */
defeat: string,
/**
 * The same three for the opponent, in an opposed campaign.
 */
opponents_story: Story, start: string,
/**
 * A whole number, or 0.5.
 */
days_per_turn: Days, turn_limit: number,
/**
 * The campaign is lost when the army falls below this percentage of its starting strength.
 */
recall_below: number,
/**
 * How many of the objectives win the campaign, if not all of them. Each counts for its worth.
 */
objectives_to_win: number | null,
/**
 * The turns for which the winner must hold them.
 */
hold_for: number,
/**
 * Whether regiments gain experience and honours, and generals run risks and make their names.
 */
careers: boolean,
/**
 * What small and large enemy forces are measured against.
 */
reference_strength: number, player: Party, opponent: Party, map: MapFile,
/**
 * The columns and garrisons of both sides, in their order of play.
 */
column: Array<ColumnFile>,
/**
 * What the forces that the tables bring are made of. Their men only set the proportions.
 */
enemy: Array<FormationFile>, season: Array<Season>, event: Array<EventFile>,
/**
 * Changes to the rules, as in a house-rules file.
 */
rules: { [key in string]: JsonValue }, };

export type CampaignView = { finished: boolean, prompt: string,
/**
 * Whose decision it is, or what is being rolled for.
 */
heading: string,
/**
 * The section of the manual that explains this step.
 */
rule: string, choices: Array<ChoiceView>,
/**
 * Orders that the player might expect, and why he cannot give them.
 */
barred: Array<Barred>,
/**
 * That the enemy is about to win.
 */
warning: string | null,
/**
 * Whether the dice that are due count half.
 */
halves: boolean, state: State, orders: Orders,
/**
 * The names of the places, as SVG.
 */
lettering: string, players: Players,
/**
 * Whether the fight that is due is held open on the player's own table.
 */
on_the_table: boolean, log: Array<LogTurn>, own_dice: boolean,
/**
 * As text, because JavaScript would round a large one. Between rivals it is kept until the end,
 * since it tells every roll.
 */
seed: string | null, };

export type Change = { unit: number, at: Spot | null, facing: Facing | null, formation: Formation | null, control: Control | null, presence: Presence | null,
/**
 * In hit points.
 */
loss: number, becomes_shaken: boolean, };

export type Chapter = {
/**
 * The title first, then each section.
 */
headings: Array<Heading>, html: string, };

export type Chart = { title: string, bars: Array<Bar>, note: string, };

export type ChoiceKind = "main" | "lesser" | "destination" | "voyage" | "staying" | "going" | "throw" | "piece" | "advance" | "ride" | "despatch";

export type ChoiceView = { command: string, label: string, kind: ChoiceKind, note: string,
/**
 * In a split: the division, or else the brigade, that it is shown with.
 */
group: string | null,
/**
 * The area to pick on the map for it.
 */
target: Spot | null,
/**
 * The areas that the column would pass through, from where it stands.
 */
route: Array<Spot>, awaits: Awaits | null, odds: OddsView | null,
/**
 * The faces, if this is a throw of the player's own dice.
 */
faces: Array<number>,
/**
 * In a battle: the unit or brigade that it concerns, how that would stand, the PIPs, and the odds.
 */
unit: number | null, brigade: number | null, stance: Stance | null, cost: number | null, charts: Array<Chart>, };

export type Collection = { infantry: number | null, cavalry: number | null, artillery: number | null, };

export type Colour = string;

export type ColumnFile = {
/**
 * A grid reference, or the name of a place.
 */
at: string,
/**
 * Whether it stays to hold the town that it starts in.
 */
garrison: boolean,
/**
 * It is not on the map until the first turn that begins on this day or after it.
 */
arrives: string | null, name: string,
/**
 * Unless it is given, a column is the player's and an enemy is the opponent's.
 */
side: Owner | null,
/**
 * The nation of its units and generals, if it is not their side's.
 */
profile: Key | null, generals: Array<GeneralFile>, units: Array<UnitFile>,
/**
 * With careers, an enemy that has a general is the same force each time he is met, unless this is set.
 */
one_of_many: boolean,
/**
 * The enemy that is met in his place, when he could not have come.
 */
otherwise: string | null, };

export type ColumnOrders = { column: number,
/**
 * Where it has been sent, and the way from where it stands.
 */
heading: string | null, route: Array<Spot>, answer: StandingAnswer,
/**
 * The command for each answer, while one can be given.
 */
answers: Array<[StandingAnswer, string]>,
/**
 * The command that gives it the move, if it can have it and has not.
 */
select: string | null, };

export type ColumnState = "tired" | "rested" | "demoralised" | "heartened" | { "unsupplied": number } | "free";

export type ColumnView = { id: number, name: string, side: Side, at: Spot, whereabouts: string,
/**
 * At sea, the points on the sheet that it has still to pass. It is at the first.
 */
voyage: Array<[number, number]>,
/**
 * The arm that sets its pace, for its symbol.
 */
arm: Arm, men: number,
/**
 * Whether its men are in round figures, and its regiments unknown.
 */
estimated: boolean,
/**
 * Whether it takes turns, as a garrison does not.
 */
marches: boolean,
/**
 * Whether it has melted away, and so is not on the map.
 */
dispersed: boolean,
/**
 * Whether it is shut up in a siege, and whether it is among the besiegers.
 */
besieged: boolean, in_the_lines: boolean, cut_off: boolean, capacity: number,
/**
 * Whether the question is about this column.
 */
active: boolean,
/**
 * The turns that it has still to miss, this one included.
 */
halted_for: number, tired: boolean, demoralised: boolean,
/**
 * Its condition and duty, in words.
 */
status: Array<string>, generals: Array<GeneralView>, regiments: Array<RegimentView>, };

export type CombatCharts = { fire: { Ok : Chart } | { Err : string }, melee: { Ok : Chart } | { Err : string }, };

export type CombatForm = {
/**
 * In the words of the command line.
 */
units: ByRole<string>, range: number, impact: boolean, };

export type CommandSystem = "pips" | "free" | "cards" | "written-orders";

export type Control = "in-hand" | "routing" | "pursuing" | "intercepted";

export type Coordinate = number;

export type Correction = { row: RowPlace, kind?: LineKind, name?: string, sort?: [Arm, Style], men?: number, quality?: Quality,
/**
 * In these two, a blank is none.
 */
nation?: string, brigade?: string,
/**
 * A general's.
 */
rating?: number, };

export type Corrections = { rows: Array<Correction>,
/**
 * One of [`ArmyList::columns`].
 */
men_column: number | null,
/**
 * The men to a figure or base.
 */
scale: number | null, };

export type Counting = { measure: Measure,
/**
 * Whether it is what the unit has left, and not what it lost.
 */
left: boolean, };

export type CourseFile = { label: string,
/**
 * How the diary tells it. Without this, it quotes the label.
 */
text?: string | null, effects: Array<EffectFile>, };

export type Days = number;

export type Design = { "kind": "campaign", "file": CampaignFile } | { "kind": "battle", "file": BattleFile };

export type DesignCheck = { revision: number, problems: Array<Remark>, advice: Array<Remark>, sketch: Sketch | null, };

export type DiaryEdition = {
/**
 * With every die and modifier.
 */
full: boolean,
/**
 * With what the computer knew and meant, once the war is over.
 */
hindsight: boolean,
/**
 * Only what has happened since the last export.
 */
new: boolean,
/**
 * Only what was new at an earlier export, counting from 1.
 */
instalment?: number,
/**
 * Only the fight with this number, counting from 1.
 */
fight?: number,
/**
 * Only the turns from one to another.
 */
from?: number, to?: number, };

export type DiaryFormat = "html" | "markdown" | "blog" | "blog-words" | "blog-pictures";

export type DiaryView = { title: string, subtitle: string,
/**
 * What its maps are drawn with, as SVG.
 */
definitions: string, passages: Array<PassageView>,
/**
 * The dates of each that has been exported.
 */
instalments: Array<string>,
/**
 * Whether the computer's plans can be asked for.
 */
has_hindsight: boolean, };

export type DiceForm = "unrolled" | "roll" | { "own": ByRole<number> };

export type Edition = { revision: number, design: Design, };

export type EffectFile = {
/**
 * So many men are lost for good.
 */
lose?: number | null, lose_percent?: number | null,
/**
 * So many men join the ranks.
 */
gain?: number | null,
/**
 * The column misses so many turns.
 */
halt?: number | null, state?: Spirits | null,
/**
 * The name of a unit that arrives. It needs "men".
 */
troops?: string | null,
/**
 * The name of a general who arrives.
 */
general?: string | null,
/**
 * A column, unit or general to be called away. With "men", only so many go.
 */
withdraw?: string | null,
/**
 * A town that comes over to the side, unless an enemy army is in it.
 */
gain_town?: string | null,
/**
 * A town that goes over to its enemy, unless the side has an army in it.
 */
lose_town?: string | null,
/**
 * One of the campaign's enemies, who appears next to the column or "at" a place. It needs "men".
 */
enemy?: string | null,
/**
 * The column, unit or general that it falls on. Otherwise that is the column that brought the
 * event on, or the side's largest.
 */
who?: string | null,
/**
 * Whether it falls on every column instead.
 */
whole_army?: boolean | null,
/**
 * Where troops arrive as a column of their own, or an enemy appears.
 */
at?: string | null, men?: number | null, arm?: Arm | null, quality?: Quality | null,
/**
 * The nation of troops or a general, if it is not their side's.
 */
profile?: Key | null, rating?: number | null, rank?: number | null, trait?: Trait | null,
/**
 * Whether an enemy falls on the column at once.
 */
ambush?: boolean | null, };

export type EventFile = { name: string, text: string,
/**
 * The side that it happens to: the player's, unless it is given.
 */
side: Owner | null,
/**
 * It happens in the first turn that begins on this day or after it.
 */
on: string | null,
/**
 * It happens when a column first reaches this place.
 */
at: string | null,
/**
 * It happens when the side takes this town.
 */
taken: string | null,
/**
 * It happens in one turn of so many.
 */
chance: number | null,
/**
 * It does not happen before this day.
 */
from: string | null,
/**
 * Nor after this one.
 */
until: string | null,
/**
 * Whether one that comes by chance can come more than once.
 */
again: boolean, effects: Array<EffectFile>,
/**
 * Two or three courses, of which the side must take one.
 */
choices: Array<CourseFile>, };

export type Expected = { date: string, text: string, };

export type Experiment = { "simulate": SimulationForm } | { "calibrate": { games: number, check: number, seed: string, } };

export type Export = { format: DiaryFormat, edition: DiaryEdition, };

export type Facing = "north" | "north-east" | "east" | "south-east" | "south" | "south-west" | "west" | "north-west";

export type Fate = "holds" | "withdraws" | "gives-way" | "defeated" | "routed";

export type FightForm = { armies: ByRole<ArmyForm>, terrain: Terrain, meeting: Meeting, dice: DiceForm, };

export type FightOnRecord = { number: number, title: string,
/**
 * Whether it was fought on a real table, and so has a form.
 */
has_a_form: boolean, regiments: Array<LossOnRecord>, };

export type FightReport = { title: string,
/**
 * The result in a sentence.
 */
summary: string, armies: ByRole<ArmyReport>, table: string,
/**
 * How the two scores gave the row.
 */
working: string, row: RowReport, };

export type Fights = "off-table" | "computer";

export type FolderItem = { "game": string } | { "design": string };

export type Formation = "line" | "column" | "square" | "limbered" | "deployed";

export type FormationFile = { name: string,
/**
 * Unless it is given, a column is the player's and an enemy is the opponent's.
 */
side: Owner | null,
/**
 * The nation of its units and generals, if it is not their side's.
 */
profile: Key | null, generals: Array<GeneralFile>, units: Array<UnitFile>,
/**
 * With careers, an enemy that has a general is the same force each time he is met, unless this is set.
 */
one_of_many: boolean,
/**
 * The enemy that is met in his place, when he could not have come.
 */
otherwise: string | null, };

export type FortressView = { walls: number, standing: number, breach: boolean,
/**
 * In turns, unless ships keep it fed.
 */
food: number | null, provisions: number,
/**
 * The largest garrison.
 */
room: number, besieged_by: Side | null,
/**
 * `Walls of 5, and food for six weeks`
 */
text: string, };

export type Frame = { caption: string, state: BattleState, lines: Array<Line>, };

export type GamePage = {
/**
 * What the player calls the game, or else its title.
 */
name: string, revision: number,
/**
 * Tells this game from a copy of it that is at the same revision.
 */
stamp: number,
/**
 * The side that it was made for.
 */
side: Side, seating: Seating | null, can_undo: boolean, can_redo: boolean,
/**
 * Between rivals, the side that alone may undo, and the side that alone may redo.
 */
undo_by: Side | null, redo_by: Side | null,
/**
 * Whether the log goes back to the beginning.
 */
whole_log: boolean, finished: boolean,
/**
 * Where the game stands, in a line.
 */
standing: string, view: Screen, };

export type GeneralFile = { name: string, rating: number,
/**
 * The higher is the more senior. Of equals, the first listed is.
 */
rank: number,
/**
 * A brigade, a division or a unit of his column.
 */
commands: string | null,
/**
 * It counts only with careers.
 */
trait: Trait | null, };

export type GeneralView = { name: string, rating: number,
/**
 * In words.
 */
trait: string | null,
/**
 * The brigade that he commands, or with none, the division.
 */
brigade: string | null, division: string | null,
/**
 * The number of his own page.
 */
page: number, };

export type GeneralsAction = { number: number, title: string, date: string,
/**
 * For his own side.
 */
result: string, commanded: boolean, fate: GeneralsFate, };

export type GeneralsFate = "serving" | "wounded" | "killed" | "captured";

export type GeneralsService = {
/**
 * The number of his own page.
 */
page: number, name: string, rating: number, fate: GeneralsFate, actions: Array<GeneralsAction>, };

export type GridFrame = { left: number, top: number, right: number, bottom: number, };

export type Ground = "open" | "road" | "cover" | "buildings" | "woods" | "hill" | "steep-hill" | "river" | "crossing" | "impassable" | "wall" | "breach";

export type Heading = { id: string, text: string, };

export type Hexes = "pointy" | "flat";

export type Hint = { command: string, text: string, unit: number | null, target: Spot | null, };

export type HomePage = {
/**
 * When the home network is being served.
 */
tablet: Invitation | null, campaigns: Array<Offer>, battles: Array<Offer>,
/**
 * The id of each quick battle, and its units a side.
 */
quick: Array<[string, number]>, games: Array<SavedGame>, designs: Array<SavedDesign>, deleted_games: Array<SavedGame>, deleted_designs: Array<SavedDesign>, folder: string, };

export type Invitation = { address: string,
/**
 * As SVG.
 */
code: string, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Key = string;

export type Kind = "line" | "column" | "square" | "light-infantry" | "light-cavalry" | "cavalry" | "artillery" | "heavy-artillery" | "horse-artillery";

export type Kit = { table: Tabletop,
/**
 * The men that a figure stands for.
 */
figure: number, units: BySide<Collection>,
/**
 * Whether a force too big for the collection comes on in waves, instead of being merged.
 */
waves: boolean, scenery: Scenery, };

export type LabReport = { title: string,
/**
 * What it comes to, a sentence or two at a time.
 */
verdicts: Array<string>, tables: Array<LabTable>, plots: Array<Plot>, scatters: Array<Scatter>, };

export type LabStatus = {
/**
 * What is being tried: the id of a campaign or battle, or nothing for the tables.
 */
subject: string | null,
/**
 * The revision of a design that is being tried just as it is.
 */
design: number | null, games: number, played: number, is_running: boolean,
/**
 * If it is still running, the games in hand are being finished.
 */
is_stopped: boolean,
/**
 * When it has ended with something to show.
 */
report: LabReport | null,
/**
 * The fitted tables, as changes from the printed rules.
 */
fitted: { [key in string]: JsonValue } | null, };

export type LabTable = {
/**
 * The first is the table's title.
 */
header: Array<string>, rows: Array<Array<string>>, note: string, };

export type Label = { text: string, at: Square, style: LabelStyle,
/**
 * Degrees clockwise.
 */
angle: number, };

export type LabelStyle = "region" | "water" | "hills" | "title";

export type Ledger = { starting: number, present: number, recovering: number, lost: number, drafted: number, withdrawn: number, };

export type Lesson = { turn: number, title: string, text: string,
/**
 * The commands that carry it out, in the order in which they are pointed to.
 */
commands: Array<string>,
/**
 * Moves that the computer makes in that turn, if it can, to set the lesson up.
 */
enemy: Array<string>, };

export type LessonView = { title: string, text: string,
/**
 * None while dice are due, or when it is all over.
 */
next: Hint | null, };

export type Level = "colonel" | "general" | "marshal";

export type Life = { "kind": "regiment", service: Service,
/**
 * Its points of experience and those that its next grade takes, if it can have one.
 */
experience: [number, number] | null,
/**
 * At the start of each turn, and then now.
 */
strength: Series,
/**
 * Of the first turn and the latest.
 */
dates: [string, string],
/**
 * The turn of each of its actions.
 */
turns: Array<number>, } | { "kind": "general", service: GeneralsService, };

export type Line = {
/**
 * The name of a written event.
 */
title: string, text: string,
/**
 * The faces that were rolled for it, with a 0 between one handful and the next in a battle.
 */
dice: Array<number>,
/**
 * How the dice were read.
 */
working: string, tone: Tone,
/**
 * The section of the manual that has the rule.
 */
rule: string,
/**
 * Whether it followed from the latest decision.
 */
fresh: boolean, march: March | null, fight: FightReport | null,
/**
 * The number of a battle that can be watched again.
 */
battle: number | null,
/**
 * Where a volley was fired from, and to.
 */
shot: [Spot, Spot] | null,
/**
 * The computer's reason for it.
 */
why: string,
/**
 * What it did to the pieces on a battlefield.
 */
changes: Array<Change>, };

export type LineKind = "unit" | "formation" | "general" | "total" | "remark";

export type LineStyle = "stream" | "frontier" | "highway";

export type ListForm = { pasted: string,
/**
 * In Base64. It takes the place of what was pasted.
 */
file: string | null, corrections: Corrections, };

export type ListPreview = { list: ArmyList,
/**
 * For each arm and style, what it fights as, and its men at full strength.
 */
sorts: Array<[Arm, Style, Troop, number]>, men_to_a_gun: number, };

export type ListRow = { at: RowPlace, text: string, kind: LineKind, numbers: Array<ListedNumber>,
/**
 * How many formations it is inside.
 */
depth: number, formation: string | null, general: ListedGeneral | null, unit: ListedUnit | null,
/**
 * How many such units it stands for.
 */
copies: number, doubts: Array<string>,
/**
 * The place among the corrections of the one that it has taken.
 */
correction: number | null, };

export type ListScale = {
/**
 * `figure` or `base`.
 */
noun: string, men: number, };

export type ListedGeneral = { name: string,
/**
 * From 1 to 3, if the list rates him.
 */
rating: number | null,
/**
 * The greater his command, the higher.
 */
rank: number,
/**
 * With none, it is the whole army.
 */
commands: string | null, };

export type ListedNumber = {
/**
 * As it was written, with its words.
 */
text: string, role: NumberRole, };

export type ListedUnit = { name: string, arm: Arm, style: Style, quality: Quality,
/**
 * For boats, the men that they carry.
 */
men: number | null, guns: number | null, brigade: string | null, division: string | null,
/**
 * In words, which need not be those of any rules.
 */
nation: string | null, };

export type LogTurn = { turn: number, date: string, lines: Array<Line>, };

export type LossOnRecord = { id: number, name: string, side: Side, had: number, lost: number, };

export type Luck = {
/**
 * How often each face of the side's own D6 came up.
 */
faces: [number, number, number, number, number, number], verdict: string,
/**
 * The rolls in which high is good.
 */
kinds: Array<Run>, };

export type MapFile = { layout: MapLayout,
/**
 * Pointy unless it is given.
 */
hexes: Hexes | null,
/**
 * A line of letters for each row of squares or hexes. Under places it is scenery, and may be left out.
 */
ground: string, places: Array<PlaceFile>,
/**
 * On a map of places.
 */
roads: Array<RoadFile>, labels: Array<Label>, lines: Array<MapLine>, picture: PictureFile | null, };

export type MapLayout = "squares" | "hexes" | "places";

export type MapLine = { style: LineStyle, through: Array<Square>, };

export type March = { column: number, route: Array<Spot>, };

export type Marker = { name: string, side: Side, at: Spot,
/**
 * The id of a symbol in the ground, and the eighths of a turn from north that it faces.
 */
symbol: string, eighths: number,
/**
 * The turn in which it comes on, unless it is there from the start.
 */
arrives: number | null, };

export type Measure = "men" | "figures" | "hits" | "percent";

export type Meeting = "attack" | "encounter" | "ambush";

export type ModifierView = { label: string, value: string, };

export type Moment = {
/**
 * As the saved game numbers it.
 */
id: number, caption: string, };

export type Nation = { profile: string, name: string, };

export type Needed = { ground: Ground, name: string, squares: Array<string>, };

export type NewDesign = { "fresh": Beginning } | { "copy": string };

export type NewGame = {
/**
 * The id of a built-in campaign or battle, or of one of the player's own designs.
 */
subject: string, is_own: boolean,
/**
 * As typed; blank for any.
 */
seed: string, own_dice: boolean, fitted: boolean, computer: BySide<boolean>, opponent: Opponent, names: BySide<string>, };

export type NewNote = {
/**
 * Without one, it is about the present turn.
 */
anchor: Anchor | null, text: string, photograph: number | null, replaces: number | null, about?: About | null, };

export type Note = { id: number, anchor: Anchor, text: string, photograph: number | null, about: About | null, };

export type NumberRole = "men" | "officers" | "guns" | "figures" | "bases" | "copies" | "battalions" | "squadrons" | "subtotal" | "rating" | "grade" | "scale" | "losses" | "points" | "calibre" | "name" | "date" | "footnote" | "other" | "unknown";

export type Objective = { name: string, at: Square,
/**
 * Who holds it at the start.
 */
held_by: Side | null, };

export type ObjectiveView = { name: string, at: Spot, held_by: Side | null, };

export type OddsComparison = {
/**
 * The part of the rules that it belongs with.
 */
section: string, label: string,
/**
 * Nothing, if it is about something that the player has added.
 */
printed: string | null, mine: string, };

export type OddsView = {
/**
 * From the best result for the first army listed to the worst.
 */
bars: Array<Bar>,
/**
 * What the bars do not show.
 */
warning: string | null,
/**
 * Who else the bars count on, besides the two columns that meet.
 */
supports: string | null,
/**
 * With those who are sure to be there.
 */
armies: [Prospects, Prospects],
/**
 * Said when Table 2 itself favours one of them, since the modifiers do not show that.
 */
handicap: string | null,
/**
 * Every way that it can end, in the order of the bars.
 */
outcomes: Array<OutcomeRow>, };

export type Offer = { id: string, title: string, summary: string, facts: string, sides: BySide<string>,
/**
 * Whether it is a campaign in which both sides march.
 */
opposed: boolean, };

export type Opponent = { level: Level,
/**
 * Without one, the campaign and each battle have one dealt in secret.
 */
temperament: Temperament | null, };

export type Orders = { columns: Array<ColumnOrders>,
/**
 * While the column in hand can be sent anywhere: each town, the objectives first.
 */
towns: Array<[string, Spot]>, organising: Organising | null, };

export type Organising = { column: number,
/**
 * Each brigade that could lead, with the command for that, and the place of the one that will.
 */
leads: Array<[string, string]>, leading: number,
/**
 * Each brigade and division that could be split off, with the command.
 */
formations: Array<[string, string]>,
/**
 * Each regiment that could make a detachment, as a command names it, and the most men that could go.
 */
regiments: Array<[string, number]>, least: number, };

export type OutcomeRow = { label: string, exact: string,
/**
 * In the order of the armies.
 */
losses: [string, string], };

export type Owner = "player" | "opponent";

export type Paragraph = {
/**
 * The moment at which its passage begins.
 */
from: number,
/**
 * The id of the entry in which that ends. After an undo, other events may have the same moments.
 */
entry: number,
/**
 * Among the paragraphs of its passage, from 0.
 */
place: number, };

export type Party = { name: string,
/**
 * The nation of its troops, unless they name another.
 */
profile: Key,
/**
 * The colour of its pieces.
 */
colour: Colour,
/**
 * The men that it can have at sea.
 */
ships: number,
/**
 * The men that it is sent each month, to fill the ranks of regiments in supply.
 */
replacements: number,
/**
 * With careers, names for the officers who are found when a column has lost all its generals.
 */
successors: Array<string>, };

export type PassageView = { date: string, title: string, anchor: Anchor, blocks: Array<BlockView>, };

export type PastView = { "kind": "campaign", state: State, lettering: string, lines: Array<Line>, } | { "kind": "battle", state: BattleState, lines: Array<Line>, number: number, };

export type PictureFile = { grid: GridFrame,
/**
 * A JPEG, PNG, WebP, GIF, BMP or TIFF file, in Base64.
 */
data: string, };

export type PlaceFile = {
/**
 * On squares or hexes.
 */
at: Square | null, kind: PlaceKind, name: string,
/**
 * These three are for a map of places.
 */
x: Coordinate | null, y: Coordinate | null, ground: Terrain | null,
/**
 * Whether it must be held to win.
 */
objective: boolean,
/**
 * What it counts for as an objective, if that is more than one.
 */
worth: number | null,
/**
 * The strength of its walls. Badajoz has 5.
 */
fortress: number | null,
/**
 * The turns' food in a fortress.
 */
provisions: number | null,
/**
 * Whether the player holds it at the start.
 */
friendly: boolean,
/**
 * Whether the opponent does.
 */
hostile: boolean,
/**
 * Whether it supplies the side that holds it. With any depot on the map, columns need lines of supply.
 */
depot: boolean,
/**
 * Whether ships can sail from it and to it.
 */
port: boolean,
/**
 * An event or location table other than the standard one.
 */
table: Key | null,
/**
 * The name of the enemy that is met here. Otherwise the dice choose among those that no place names.
 */
enemy: string | null,
/**
 * In place of the campaign's own.
 */
reference_strength: number | null,
/**
 * A line of background, shown on the map.
 */
note: string, };

export type PlaceKind = "location" | "event" | "cataract" | "landmark";

export type PlaceView = { name: string, at: Spot, kind: PlaceKind, objective: boolean, worth: number, fortress: FortressView | null, depot: boolean, port: boolean, held_by: Side | null,
/**
 * Whether it is a location that is known to have nobody in it.
 */
empty: boolean, status: string, note: string, };

export type PlaceWithTable = { name: string, at: string, table: Key,
/**
 * All that it could have.
 */
tables: Array<Key>, };

export type Player = "random" | "script" | "search" | "deep-search" | "mcts" | "columns" | "rush" | "always-avoid" | "always-retreat" | "always-fight" | "always-force" | "never-force" | "driblets" | "concede" | "best-route";

export type Players = { sides: BySide<Seat>,
/**
 * The id of each of the side's own columns, and who has it.
 */
columns: Array<[number, Seat]>,
/**
 * When people have both sides, what to call each. The map is hidden between them.
 */
rivals: BySide<string> | null,
/**
 * Whether the next decision is the other side's.
 */
waiting: boolean, opponent: Opponent, };

export type Plot = { title: string, note: string, labels: Array<string>,
/**
 * Whether the labels are steps along a scale, and not names.
 */
is_a_scale: boolean,
/**
 * Each with its name, and a value for each label.
 */
series: Array<[string, Array<number>]>, };

export type Presence = "waiting" | "on-table" | "lost";

export type Preview = {
/**
 * If there are any, nothing else is given.
 */
slips: Array<Slip>, consequences: Array<string>, regiments: Array<RegimentChange>, };

export type Prospects = { name: string, men: string, modifiers: Array<ModifierView>, total: string, mean_loss: string, };

export type Quality = "raw" | "trained" | "veteran";

export type Recap = {
/**
 * The date, and where the game stands.
 */
standing: string,
/**
 * Each with its date, oldest first.
 */
lately: Array<[string, string]>,
/**
 * The columns that are halted or hurt.
 */
troubles: Array<string>, last_note: string | null, decision: string, };

export type Records = { regiments: Array<Service>, generals: Array<GeneralsService>,
/**
 * Those of the other side who have been met in action.
 */
enemies: Array<GeneralsService>,
/**
 * The side's own army, and the enemy's unless it is hidden.
 */
strengths: Array<Series>,
/**
 * The date of each turn so far.
 */
dates: Array<string>,
/**
 * Each fight in order, with its turn.
 */
fights: Array<[number, string]>, luck: Luck, };

export type Recruits = { name: string, arm: Arm, quality: Quality, men: number,
/**
 * Their side's, unless it is given.
 */
nation: string | null, };

export type RegimentChange = { name: string, side: Side, before: number, lost: number,
/**
 * Of those lost.
 */
returning: number,
/**
 * In the ranks when the fight is over.
 */
after: number, };

export type RegimentLoss = { name: string, had: number, lost: number, };

export type RegimentView = { id: number, name: string, arm: Arm, quality: Quality, brigade: string | null, division: string | null,
/**
 * Its nation, quality and condition, where they are out of the ordinary.
 */
traits: Array<string>,
/**
 * The places where it won them.
 */
honours: Array<string>, men: Ledger,
/**
 * The number of its own page, if it is one of the player's army.
 */
page: number | null, };

export type RegimentsAction = {
/**
 * Of the fight, from 1.
 */
number: number, title: string, date: string, result: string, had: number, lost: number, led: boolean,
/**
 * As it stands on the colours.
 */
honour: string | null, };

export type Remark = { text: string,
/**
 * The `x` and `y` of the square or place that it is about.
 */
at: [number, number] | null, };

export type Request = {
/**
 * The revision that the player was looking at. Without one, it is played whatever has happened.
 */
revision: number,
/**
 * The stamp that came with that revision.
 */
stamp: number, action: Action, };

export type RoadFile = {
/**
 * The name of a place.
 */
from: string, to: string, kind: RoadKind,
/**
 * In steps.
 */
length: number, };

export type RoadKind = "road" | "track" | "river";

export type RowPlace = { line: number,
/**
 * Which it is of the rows with that line, from 0.
 */
part: number,
/**
 * If that changes, there is no telling which row a correction was for.
 */
parts: number, };

export type RowReport = { score: string, result: string, losses: string, };

export type RowView = {
/**
 * As in the spreadsheet.
 */
item: string, side: Side | null, name: string, had: number | null, unit: TableUnit | null, };

export type Rulebook = {
/**
 * JSON Schema, from which the page makes its fields.
 */
schema: JsonValue, printed: JsonValue,
/**
 * The player's own, for new games.
 */
house: { [key in string]: JsonValue },
/**
 * What those add, for a design to take up.
 */
additions: Array<Addition>, };

export type RulingRequest = { "losses": { fight: number, regiment: number, lost: number, } } | { "strength": { regiment: number, men: number, } } | { "state": { column: number, state: ColumnState, } } | { "move": { column: number, to: string, } } | { "reinforce": { column: number, with: Recruits, } } | { "new_column": { at: string, with: Recruits, } } | { "table": { at: string, table: string, } } | { "nation": { regiment: number, nation: string, } } | { "fortress": { at: string, walls: number, standing: number, food: number, } } | { "general": { name: string, rating: number | null, fate: GeneralsFate | null, } } | { "quality": { regiment: number, quality: Quality, } } | { "careers": boolean } | { "event": EventFile };

export type Rumour = { name: string, at: Spot, whereabouts: string, arm: Arm, men: number,
/**
 * In turns.
 */
age: number,
/**
 * `About 6,000, two weeks ago`
 */
text: string, };

export type Run = { name: string, rolls: number,
/**
 * Pips, or in a battle the dice that scored.
 */
rolled: number, expected: number, verdict: string, };

export type SavedDesign = { id: string, title: string,
/**
 * Why it cannot be opened.
 */
trouble: string | null, is_battle: boolean,
/**
 * In seconds since 1970.
 */
changed: number, };

export type SavedGame = { id: string, title: string,
/**
 * Where it stands, or why it cannot be opened.
 */
standing: string, opens: boolean, finished: boolean,
/**
 * In seconds since 1970, for the browser to put in local time.
 */
played: number, };

export type Scatter = { title: string, points: Array<[number, number]>, };

export type Scenery = { hills: number | null, woods: number | null, cover: number | null, buildings: number | null, river: number | null, road: number | null, };

export type Screen = { "kind": "campaign" } & CampaignView | { "kind": "battle" } & BattleView;

export type Season = { name: string,
/**
 * From 1 for January.
 */
months: Array<number>,
/**
 * Areas added to each march by land. A column can always move one.
 */
march: number,
/**
 * The percentage of their men that troops outside a town lose in each turn.
 */
wastage: number,
/**
 * How it looks on the map.
 */
weather: Weather | null, };

export type SeasonView = { name: string, weather: Weather, effects: string, };

export type Seat = { "person": string } | "computer";

export type Seating = { title: string, date: string, rivals: BySide<string>, colours: BySide<Colour>, to_move: Side,
/**
 * Whether a battle is on the screen, in full view of both.
 */
in_battle: boolean, };

export type Series = { name: string, colour: Colour,
/**
 * At the start of each turn, and then now.
 */
men: Array<number>, };

export type Service = {
/**
 * The number of its own page.
 */
page: number, name: string, brigade: string | null, division: string | null, quality: Quality,
/**
 * The titles of the fights in which it won them.
 */
honours: Array<string>, actions: Array<RegimentsAction>, starting: number, present: number, recovering: number, lost: number, drafted: number, withdrawn: number, };

export type Shot = { firer: number, target: number, text: string, chart: Chart | null, };

export type Side = "first" | "second";

export type SideView = {
/**
 * The men that it can have at sea.
 */
ships: number, name: string, colour: Colour,
/**
 * Unless it is the enemy's, in the fog.
 */
men: Ledger | null, };

export type SiegeSpec = { besiegers: number, garrison: number, guns: number, fortress: number, provisions: number,
/**
 * Those of the besiegers and of the garrison.
 */
nations: [string, string],
/**
 * The ratings of the general and of the governor, or 0 for none.
 */
ratings: [number, number], storm_at_once: boolean, };

export type SimulationForm = {
/**
 * As for a new game.
 */
subject: string, is_own: boolean, games: number, players: Array<Player>, swap: boolean, fights: Fights, seed: string,
/**
 * One set of house rules, or two to compare, each with its name.
 */
rules: Array<[string, { [key in string]: JsonValue }]>, };

export type Sketch = {
/**
 * As SVG.
 */
ground: string, markers: Array<Marker>,
/**
 * As they will be drawn.
 */
colours: BySide<Colour>, };

export type Slip = { row: number, message: string, };

export type Spirits = "tired" | "rested" | "demoralised" | "heartened";

export type Spot = {
/**
 * Its column and row, or where there is no grid, its position on the sheet.
 */
x: number, y: number, reference: string, };

export type Square = string;

export type Stance = { facing: Facing, formation: Formation,
/**
 * Whether this is how the unit will face in that square and formation, unless it is told otherwise.
 */
is_usual: boolean, };

export type StandingAnswer = "ask" | "stand" | "avoid";

export type Started = { id: string, };

export type State = { title: string,
/**
 * The side that sees it so.
 */
side: Side, opposed: boolean, briefing: Array<string>, turn: number, turn_limit: number,
/**
 * `week 3 of 26`
 */
calendar: string,
/**
 * What a turn is called, such as `week`.
 */
turn_name: string, date: string,
/**
 * The same, as a file would have it.
 */
today: string, last_date: string,
/**
 * Once the game is over, whether it was won.
 */
won: boolean | null, sides: BySide<SideView>,
/**
 * The fewest men, present or recovering, with which the campaign goes on.
 */
recall_strength: number,
/**
 * Counting each for what it is worth, as the next does.
 */
objectives_to_win: number, objectives_held: BySide<number>,
/**
 * The turns for which a winner must hold them, and the day on which the side will have done so.
 */
hold_for: number, wins_on: string | null, season: SeasonView | null, expected: Array<Expected>, columns: Array<ColumnView>,
/**
 * Enemy columns that are out of sight, as they were last seen.
 */
rumours: Array<Rumour>, supply: Array<SupplyLine>, tiles: Tiles,
/**
 * On a map of places, the areas that have no name.
 */
stages: Array<Spot>,
/**
 * In the fog: each area that the side looks out from, and how far it sees. Where that is
 * counted along roads, it is each area that is seen.
 */
lookouts: Array<[Spot, number]> | null, places: Array<PlaceView>,
/**
 * The player's regiments that are no more.
 */
struck_off: Array<RegimentView>, careers: boolean,
/**
 * The player's generals who are away with wounds, each with the day when he should be fit.
 */
wounded: Array<[GeneralView, string]>, };

export type Story = { briefing: string, victory: string, defeat: string, };

export type Style = "line" | "light" | "lancers" | "heavy" | "horse" | "siege";

export type SupplyLine = { column: number, route: Array<Spot>,
/**
 * Whether it is short enough to serve.
 */
reaches: boolean, text: string, };

export type TableUnit = {
/**
 * Of its record card.
 */
number: number, kind: string,
/**
 * With its general.
 */
brigade: string,
/**
 * That of its largest regiment.
 */
quality: Quality, figures: number, hits: number,
/**
 * The regiments that it stands for, if there are several.
 */
merged: string,
/**
 * The turn in which its wave comes on, or 0.
 */
arrives: number, };

export type TableView = { title: string, situation: Array<string>, kit: Kit,
/**
 * As SVG.
 */
ground: string, size: string,
/**
 * Whose the bottom edge is, and whose the top.
 */
edges: BySide<string>,
/**
 * What a figure stands for.
 */
scale: string, scenery: Array<Needed>,
/**
 * What the armies' size and the collection have made of each side.
 */
muster: BySide<string>, sides: BySide<string>, rows: Array<RowView>,
/**
 * As they were last left.
 */
answers: Answers,
/**
 * What was written for cards that have since gone or changed.
 */
warnings: Array<string>,
/**
 * Whether play has gone on from the result, so that the winner stands.
 */
is_settled: boolean,
/**
 * Whether generals can be wounded, and are diced for unless the form says how they fared.
 */
careers: boolean, };

export type Tabletop = { width: number, depth: number, square: number, metric: boolean, };

export type Temperament = "cautious" | "steady" | "rash";

export type Terrain = "open" | "rough";

export type Tiles = "squares" | "pointy" | "flat" | "places";

export type Tone = "plain" | "quiet" | "good" | "bad";

export type Trait = "fast-marcher" | "stubborn" | "dashing" | "besieger" | "elusive";

export type Troop = "infantry" | "light-infantry" | "light-cavalry" | "cavalry" | "artillery" | "heavy-artillery" | "horse-artillery";

export type UmpireView = { fights: Array<FightOnRecord>,
/**
 * The key and the name of each.
 */
nations: Array<[Key, string]>, places: Array<PlaceWithTable>,
/**
 * The forces that an event could bring on.
 */
enemies: Array<string>,
/**
 * Those that the pen can reach, serving or not.
 */
generals: Array<string>, };

export type UnitFile = { name: string, arm: Arm, style: Style,
/**
 * Required, except for boats.
 */
men: number | null,
/**
 * The men that boats can carry.
 */
capacity: number | null,
/**
 * They count in a siege. Unless this is given, only a siege train has any.
 */
guns: number | null, quality: Quality,
/**
 * Its nation, if it is not its formation's.
 */
profile: Key | null, brigade: string | null, division: string | null, };

export type UnitView = { id: number, name: string, side: Side, brigade: number, kind: Kind, description: string, presence: Presence,
/**
 * The turn in which it is due on the table; 0 if it is there from the start.
 */
arrives: number, at: Spot, facing: Facing, formation: Formation, control: Control, hp: number, full: number,
/**
 * The hit points left at which it is SHAKEN.
 */
shaken_at: number, shaken: boolean, lancers: boolean, screen: boolean, first_volley: boolean,
/**
 * Why it can do nothing now, if it is its side's turn to move.
 */
idle: string | null,
/**
 * Its field of fire.
 */
covers: Array<Spot>,
/**
 * The squares that it could charge in its next move.
 */
threatens: Array<Spot>, };

export type Weather = "fair" | "rain" | "snow" | "heat";

export type Weighed = { problems: Array<string>, odds: Array<OddsComparison>,
/**
 * As a house-rules file.
 */
file: string, };

export type Welcome = { recap: Recap,
/**
 * In seconds since 1970.
 */
played: number, };
