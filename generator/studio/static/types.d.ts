// What passes between the page and the service.

export type Values = Record<string, string | number | boolean | File>;

export interface Question {
  method: string;
  // Below api/, encoded, and perhaps with a query.
  path: string;
  values?: Values;
  isPicture?: boolean;
}

export interface Answer {
  status: number;
  body: Blob;
}

// Takes questions to the service: over HTTP, or to a worker in this page.
export interface Carrier {
  send(question: Question): Promise<Answer>;
  // Where an <img> can load it from without asking.
  address(path: string): string | undefined;
  isInBrowser: boolean;
}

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
}

// A record as the page last saw it, by which the service finds it again.
export interface Seen {
  cells: Record<string, string>;
  records: number;
}

export interface Status {
  revision: string;
  identity: string;
  steps: string;
  undo: boolean;
  redo: boolean;
}

export interface Edit {
  game: string;
  identity: string;
  part: string;
  index: number;
  seen: Seen;
  field: string;
  value: string;
  // The form that made it.
  run: string;
  // The card and field, for the user.
  place: string;
  profile: string;
  // A click acts on what the one before left, so none replaces another.
  isClick: boolean;
  refusal?: { problems: Problem[]; mayPass: boolean; isGone: boolean; theirs?: string; index?: number; seen?: Seen };
}

// A game in the browser's storage. Each file has a mark that differs whenever it is written.
export interface StoredGame {
  name: string;
  entry: { name: string; title: string; group: string; cover: string; identity?: string } | null;
  changed: number;
  marks: Record<string, string>;
}
