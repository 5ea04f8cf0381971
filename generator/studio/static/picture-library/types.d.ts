// What routes/picture_library.py answers.

import type { RecordPosition } from "../types.d.ts";

export interface LibraryPicture {
  id: string;
  label: string;
  // What a card's cell holds once it shows this picture.
  cell: string;
  // A data: address. It is empty for our own drawings.
  address: string;
  is_chosen?: boolean;
}

export interface FoundPictures {
  pictures: LibraryPicture[];
  total: number;
  // If not, only our own drawings were searched.
  is_open: boolean;
}

export interface Proposal extends RecordPosition {
  title: string;
  picture: LibraryPicture | null;
}
