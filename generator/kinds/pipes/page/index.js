// What a pipe game adds to the studio.

import { play } from "./play.js";
import { tileControl } from "./tile.js";

export const controls = { cells: tileControl };
export const screens = { play };
