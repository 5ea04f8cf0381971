// "Gestalten": choosing a deck's look from pictures.

export function drawLooks() {}
