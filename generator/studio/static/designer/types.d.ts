// What the designer works with. Lengths are millimetres from the card's top-left corner, and angles degrees clockwise.

import type { GameRecord, Problem } from "../types.d.ts";

export type Point = [x: number, y: number];

// A box's rectangle, which is turned around its middle.
export interface Frame {
  x: number;
  y: number;
  width: number;
  height: number;
  turn: number;
}

// A corner or the middle of a side, as -1, 0 or 1 across and down.
export type Corner = [across: number, down: number];

export type Grip = "move" | "turn" | Corner;

export interface Handle {
  grip: Grip;
  at: Point;
}

// Where boxes snap to, across and down.
export interface Lines {
  x: number[];
  y: number[];
}

export interface Dragged {
  frame: Frame;
  // The lines that it has snapped to.
  guides: Lines;
}

// A layout as editing/layout_form.py gives it: "BOX/SETTING" or "SETTING", and no cell for a default.
export type Cells = Record<string, string>;

export interface Box {
  key: string;
  frame: Frame;
  // Only those that differ from their defaults.
  settings: Record<string, string>;
}

export interface Column {
  // By which a layout names it.
  name: string;
  label: string;
  role: string;
  holds_pictures: boolean;
  // False for what a kind of game works out.
  is_in_table: boolean;
  // Its different cells, if they are few.
  values: string[];
}

export interface Design {
  title: string;
  sides: string[];
  size: Point;
  outlines: Record<"bleed" | "trim" | "safe", Point[]>;
  // False for a side that the user's own SVG template draws.
  is_editable: boolean;
  // False while the layout only stands in for a built-in template, or for no back at all.
  is_printed: boolean;
  has_original: boolean;
  takes_columns: boolean;
  columns: Column[];
  fonts: string[];
  // As CSS has them, by the layout's names.
  colours: Record<string, string>;
  defaults: { layout: Cells; box: Cells };
  cards: { name: string; record: number | null }[];
  // The card in the preview, and the boxes that draw nothing on it: for their condition, or for an empty cell.
  card: number;
  absent: string[];
  empty: string[];
}

export interface DesignRecord extends GameRecord {
  design: Design;
}

export interface BoxProblem extends Problem {
  // Empty if it is about no single box.
  box: string;
  cards: number[];
}

export interface DeckCheck {
  problems: BoxProblem[];
  longest: number | null;
}

// What the user is looking at. It outlasts the screen, which an undo builds anew.
export interface View {
  card: number;
  selected: string;
  tab: string;
  fold: string;
}
