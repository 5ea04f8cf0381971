// Talks to the server. A refusal is thrown with the problems that it names.

import { button, fieldLabel, fill, h, say } from "./dom.js";

export class Refusal extends Error {
  constructor(status, problems) {
    super(problems.map((problem) => problem.message).join(" "));
    Object.assign(this, { status, problems });
  }
}

export async function call(path, values, method = values ? "POST" : "GET") {
  const body = values && new FormData();
  Object.entries(values ?? {}).forEach(([name, value]) => body.append(name, value));
  const response = await fetch(`/api/${path}`, { method, body }).catch(() => {
    throw new Refusal(0, [{ level: "error", message: say("offline") }]);
  });
  const answer = await response.json().catch(() => ({ problems: [{ level: "error", message: response.statusText }] }));
  if (!response.ok) throw new Refusal(response.status, answer.problems);
  return answer;
}

// The card and field where a form can mend it, or else the file and line.
function placeOf({ record, card, column, file, line }) {
  if (!record) return file && (line ? say("place", { file, line }) : file);
  return [card, column && fieldLabel(record[0], column)].filter(Boolean).join(" · ");
}

export function problemList(problems, linkTo = () => null) {
  const items = problems.map((problem) => {
    const place = placeOf(problem);
    const link = linkTo(problem);
    return h(`li.${problem.level}`, {},
      place && h("b", {}, `${place}: `), problem.message, link && [" ", h("a", { href: link }, say("mend"))]);
  });
  return items.length > 0 && h("ul.problems", {}, items);
}

export function notify(...content) {
  const notice = document.getElementById("notice");
  fill(notice, content.length > 0 && h("div.banner", {}, h("div", {}, content), button(say("close"), () => notify())));
}

export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(problemList(error.problems));
}
