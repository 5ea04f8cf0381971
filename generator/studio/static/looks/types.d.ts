// What routes/looks.py answers.

import type { Problem, Status } from "../types.d.ts";

export type SideName = "front" | "back";

export interface Choice {
  what: string;
  value: string;
}

export interface Option extends Choice {
  label: string;
  hint: string;
  is_chosen: boolean;
  // One of the game's own files that the deck no longer uses.
  is_earlier: boolean;
  // The cards' size and shape after this choice, and a mark that differs whenever their look does.
  size: [number, number];
  shape: string;
  stamp: string;
}

export interface Side {
  source: string;
  // Whether the designer can open it, and whether the table names a look for each card.
  can_design: boolean;
  is_by_row: boolean;
  // Whether its look is a layout file of the game's own.
  is_designed: boolean;
  // Whether an SVG template of the user's own is among its options.
  has_template: boolean;
  // The value that brings the original back, if the side has another look now.
  original: string | null;
}

export interface ColumnUse {
  heading: string;
  label: string;
  example: string;
  is_note: boolean;
  can_change: boolean;
}

export interface Looks {
  status: Status;
  title: string;
  has_name: boolean;
  size: [number, number];
  shape: string;
  colour: string;
  stamp: string;
  cards: number;
  sides: Partial<Record<SideName, Side>>;
  options: Option[];
  columns: ColumnUse[];
}

export interface Sample {
  stamp: string;
  // A data: address for each side that was asked for and that the cards have. It is empty if no card can be printed.
  faces: Partial<Record<SideName, string>>;
  // The filled columns that would not be printed.
  unprinted: string[];
  is_too_full: boolean;
  // Whether an SVG template is drawn for other proportions.
  is_other_shape: boolean;
  warnings: Problem[];
  // Why the cards cannot have this look.
  problems: Problem[];
}

export interface LayoutSource {
  part: string;
  title: string;
  side: SideName;
  size: [number, number];
  shape: string;
  stamp: string;
}

export interface CopiedLayout {
  status: Status;
  // The columns that the other deck had under another heading, as [there, here], and those that this deck lacks.
  replaced: [string, string][];
  left_out: string[];
}
