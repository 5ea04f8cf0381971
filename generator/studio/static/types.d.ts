// What passes between the page and the service. The answers are those of studio/routes/.

export type Values = Record<string, string | number | boolean | File>;

export interface ServiceRequest {
  method: string;
  // Below api/, encoded, and perhaps with a query.
  path: string;
  values?: Values;
  isPicture?: boolean;
}

export interface ServiceResponse {
  status: number;
  body: Blob;
}

// Takes requests to the service: over HTTP, or to a worker in this page.
export interface Transport {
  send(request: ServiceRequest): Promise<ServiceResponse>;
  // An address from which an <img> can load the path directly, if there is one.
  findAddress(path: string): string | undefined;
  isInBrowser: boolean;
  // Makes a game of another site on the domain this site's.
  moveHere?(name: string): Promise<void>;
}

// JSON whose shape a kind of game or a control decides. Its own script declares the type.
// biome-ignore lint/suspicious/noExplicitAny: this file cannot know the kinds.
export type OpenJson = any;

export interface Problem {
  level: string;
  message: string;
  code?: string;
  file?: string;
  line?: number | null;
  record?: [string, number] | null;
  card?: string;
  column?: string;
  label?: string;
  // Where it is, in a leader's words, if no form can mend it.
  place?: string;
  // For whoever edits the game's files.
  details?: string;
}

export interface Status {
  revision: string;
  identity: string;
  steps: string;
  undo: boolean;
  redo: boolean;
}

export interface GameEntry {
  name: string;
  title: string;
  group: string;
  cover: string;
  identity?: string;
  // The starter that it was made from, if that is known.
  starter?: string;
  // In milliseconds since 1970.
  changed?: number;
  former_names?: string[];
}

export interface Start {
  language: string;
  words: object;
  starters: { name: string; title: string; text: string; folder: string }[];
  games: GameEntry[];
  deleted?: GameEntry[];
  // Only from the installed studio.
  first?: string | null;
  folder?: string;
  // Only from the static studio: the games of other sites on the domain.
  elsewhere?: (GameEntry & { site: string })[];
  // Only from the static studio, when its storage cannot be read.
  problems?: Problem[];
}

export interface Piece {
  // A row that prints nothing has neither an id nor a face.
  id?: string;
  face: string | null;
  name: string;
  count: number;
  record: number | null;
}

export interface Component {
  id: string;
  title: string;
  size: [number, number];
  records: number;
  names: string[];
  takes_photos: boolean;
  lacks_pictures: boolean;
  // Whether it only shows parts of another piece, such as a board's fields, which are not printed one by one.
  is_close_up: boolean;
  // Whether its records are the rows of a table, and whether that is one which the studio does not write to.
  is_table: boolean;
  is_spreadsheet: boolean;
  removable: boolean;
  // If another game can be made of its list: "deck", "token", or the kind that the list belongs to.
  list_kind: string | null;
  // Whether "Gestalten" can change its fronts or backs.
  has_looks: boolean;
  pieces: Piece[];
}

// An edit that another program has overwritten.
export interface Loss {
  part: string;
  card: string;
  index: number | null;
  values: Record<string, string>;
  is_deletion: boolean;
}

// What the service says about one kind of a game.
export interface Kind {
  name: string;
  has_script: boolean;
  has_style: boolean;
  can_play_test: boolean;
  can_search: boolean;
}

export interface Gallery {
  status: Status;
  fingerprint: string;
  title: string;
  group: string;
  language: string;
  languages: string[];
  kinds: Kind[];
  components: Component[];
  variants: { id: string; title: string; hint: string; question: string }[];
  most_players: number;
  players_hint: string;
  // Whether there are settings to change under "Regeln".
  has_figures: boolean;
  papers: string[];
  has_content_backs: boolean;
  vanished: Loss[];
}

// A record as the page last saw it, by which the service finds it again.
export interface Seen {
  cells: Record<string, string>;
  records: number;
}

export interface RecordPosition {
  index: number;
  seen: Seen;
}

export interface Field {
  name: string;
  kind: string;
  value: string;
  // What the control for this kind of field needs.
  detail: OpenJson;
  // Whether its control takes the place of the preview.
  is_on_preview: boolean;
  label: string;
  heading: string;
  hint: string;
}

export interface GameRecord extends RecordPosition {
  status: Status;
  name: string;
  file: string;
  records: number;
  spreadsheet: boolean;
  fields: Field[];
  previews: string[];
  problems: Problem[];
}

// The first record of an edit, and where its other records are now.
export interface SavedRecord extends GameRecord {
  others: RecordPosition[];
}

export interface Step {
  action: string;
  part: string;
  index: number;
  card: string;
  field: string;
}

export interface GridColumn {
  name: string;
  kind: string;
  label: string;
  choices: (string | [string, string])[];
}

export interface Grid {
  status: Status;
  columns: GridColumn[];
  // `pictures` holds those that can be shown.
  rows: { name: string; seen: Seen; values: Record<string, string>; pictures: Record<string, string> }[];
  takes_columns: boolean;
  // Each as a cell, in words, and as CSS has it.
  colours: [string, string, string][];
  problems: Problem[];
}

export interface SheetQuestion {
  sheets: string[];
}

// A game that can be made of any list.
export interface ListGame {
  name: string;
  title: string;
  text: string;
}

export interface ListPreview {
  // Only for a new game.
  games?: ListGame[];
  title: string;
  // The list's cards, those of them that the deck has already, and all that it has.
  count: number;
  matched: number;
  existing: number;
  mode: string;
  has_headings: boolean;
  columns: { name: string; label: string; sample: string; use: string }[];
  uses: { value: string; field: string; label: string | null }[];
  cards: { name: string; faces: string[] }[];
  missing_pictures: number;
  problems: Problem[];
}

export interface Placement {
  original: string;
  outcome: string;
}

export interface EarlierPrint {
  name: string;
  digest: string;
  choices: Record<string, unknown>;
}

export interface Tip {
  message: string;
  record: [string, number] | null;
  values: Record<string, string>;
  seen?: Seen;
}

export interface FinishedTask {
  finished: true;
  pages: number;
  // Whether there is a file to download.
  download: boolean;
  problems: Problem[];
  // Of a check: what the game's kinds have worked out.
  notes?: string[];
  // Of a print.
  parts?: { id: string; title: string }[];
  is_empty?: boolean;
  is_unchanged?: boolean;
  sheets?: number;
  card_pages?: string;
  files?: number;
  // Of a search or a play-test.
  headline?: string;
  is_good?: boolean;
  verdict?: string;
  tips?: Tip[];
  report?: string;
  sections?: OpenJson[];
  fingerprint?: string;
}

export type TaskState = FinishedTask | { finished: false; done: number; total: number };

export type TaskResult = FinishedTask & { path: `tasks/${string}` };

export type GamePath = `games/${string}`;

export type RecordPath = `${GamePath}/records/${string}/${number}`;

// The answer to a GET, by its path. The first pattern that fits counts, so the longer ones come first.
// biome-ignore format: one route a line
export type GetAnswer<Path> =
  Path extends "start" ? Start :
  Path extends "list-games" ? { games: ListGame[] } :
  Path extends "picture-library" ? { is_open: boolean } :
  Path extends `picture-library/pictures/${string}` ? import("./picture-library/types.d.ts").FoundPictures :
  Path extends `${GamePath}/proposals/${string}` ? { cards: import("./picture-library/types.d.ts").Proposal[]; is_open: boolean } :
  Path extends `tasks/${string}` ? TaskState :
  Path extends `${GamePath}/records/${string}` ? GameRecord :
  Path extends `${GamePath}/memory/${string}` ? { value: string } :
  Path extends `${GamePath}/reports/${string}` ? { is_kept: boolean } :
  Path extends `${GamePath}/tasks/playtest` ? { task: string | null } :
  Path extends `${GamePath}/archive/problems` ? { problems: Problem[] } :
  Path extends `${GamePath}/decks/${string}/grid` ? Grid :
  Path extends `${GamePath}/rules/sections${string}` ? RuleSections :
  Path extends `${GamePath}/status` ? Status :
  Path extends `${GamePath}/icons` ? { icons: { name: string; picture: string }[] } :
  Path extends `${GamePath}/dependants/${string}` ? { dependants: string[] } :
  Path extends `${GamePath}/${string}` ? OpenJson :
  Path extends GamePath ? Gallery :
  OpenJson;

// The answer to a POST. A path that is not listed, such as a kind's, gives OpenJson.
// biome-ignore format: one route a line
export type PostAnswer<Path> =
  Path extends "games" | "archives" | `${GamePath}/${"copy" | "rename" | "deleted"}` ? { name: string } :
  Path extends `${RecordPath}/${"add" | "duplicate"}` ? RecordPosition & { status: Status } :
  Path extends `${RecordPath}/delete` ? { index: null; status: Status } :
  Path extends `${RecordPath}/convert` ? { index: number; status: Status } :
  Path extends RecordPath ? SavedRecord :
  Path extends `${GamePath}/memory/${string}` ? object :
  Path extends `${GamePath}/tasks/${string}` ? { task: string } :
  Path extends `${GamePath}/vanished/${string}` ? { status: Status } :
  Path extends `${GamePath}/${"undo" | "redo"}` ? { step: Step | null; status: Status } :
  Path extends `${GamePath}/${"decks" | "rules"}` ? { part: string; status: Status } :
  Path extends `${GamePath}/${"pictures" | "library-pictures" | "fonts"}` ? { name: string; status: Status } :
  Path extends `${GamePath}/proposals/${string}` ? { count: number; skipped: string[]; status: Status } :
  Path extends `${string}/preview` ? ListPreview | SheetQuestion :
  Path extends "lists" | `${GamePath}/decks/${string}/other-game` ? { name: string; part: string } :
  Path extends `${GamePath}/decks/${string}/grid/${string}` ? { status: Status } :
  Path extends `${GamePath}/decks/${string}/photos` ? { placed: Placement[]; status: Status } :
  Path extends `${GamePath}/earlier` ? EarlierPrint :
  OpenJson;

export interface Call {
  <Path extends string>(path: Path): Promise<GetAnswer<Path>>;
  <Path extends string>(path: Path, values: Values, method?: "POST" | "DELETE"): Promise<PostAnswer<Path>>;
  (path: string, values: undefined, method: "DELETE"): Promise<{ name?: string }>;
}

// Which record a form shows, or a change is for.
export interface RecordTarget extends RecordPosition {
  part: string;
  // A token that is the same for all changes that one form makes to one record, wherever that moves.
  run: string;
}

export interface Change extends RecordTarget {
  // By the fields' names.
  values: Record<string, string>;
}

// Someone else has changed the same field. `position` is that of the record among the edit's changes.
export interface Conflict extends RecordPosition {
  position: number;
  field: string;
  theirs: string;
}

export interface GameKey {
  game: string;
  identity: string;
}

// Changes that are saved together or not at all, and undone in one step.
export interface Edit extends GameKey {
  changes: Change[];
  // The card and field, in words for the user.
  place: string;
  profile: string;
  // A click builds on the edit before it, so it never replaces that edit.
  isClick: boolean;
  // Sent along with it, such as which card the answer's preview is to show.
  extras?: Values;
  refusal?: { problems: Problem[]; isTemporary: boolean; isGone: boolean; conflict?: Conflict };
}

// What a screen may handle itself.
export interface ScreenHooks {
  reload?(): Promise<void>;
  undo?(): void;
  key?(event: KeyboardEvent): void;
  // Called on each poll that finds the game unchanged.
  tick?(): Promise<void>;
  outbox?: OutboxListener;
  // Whether the screen itself shows this edit and its refusal.
  shows?(edit: Edit): boolean;
}

export type OutboxListener = (saved?: { edit: Edit; record: SavedRecord }) => void;

// A game in the browser's storage. Each file has a mark that differs whenever it is written.
export interface StoredGame {
  name: string;
  // The path of the studio that it belongs to. Earlier releases stored none.
  site?: string;
  entry: GameEntry | null;
  changed: number;
  marks: Record<string, string>;
}

// A piece of a rule's text, as game/rules/wording.py takes it apart.
export interface WordingPart {
  source: string;
  kind: "words" | "figure" | "hidden";
  conditions: number[];
  shown: string;
  setting?: { part: string; field: string; label: string; heading: string } | null;
}

export interface RuleSections {
  editions: { id: string; title: string }[];
  sections: (RecordPosition & { title: string; text: string; only: string })[];
  house_rule_after: number;
}
