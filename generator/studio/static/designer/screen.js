// The designer, which edits a deck's layout.

export function drawDesigner() {}
