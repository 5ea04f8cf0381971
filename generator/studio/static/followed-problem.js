// The problem whose link the user has followed. The editor sees only the faults of its own preview, so it could not
// show one that arises elsewhere, such as a name that fits its card but not the board, or only in one variant.

/** @import { Problem } from "./types.d.ts" */

/** @type {{ address: string, problem: Problem } | undefined} */
let followed;

/** @param {Problem} problem */
export function noteFollowed(address, problem) {
  followed = { address, problem };
}

export function takeFollowed() {
  const problem = followed?.address === location.hash ? followed.problem : undefined;
  followed = undefined;
  return problem;
}
