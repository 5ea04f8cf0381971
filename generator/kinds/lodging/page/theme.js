// The screen on which a lodging game gets another theme, and its controls. They write what forms/theme_form.py reads.

import { call } from "../../../api.js";
import { addLabel, select } from "../../../controls/controls.js";
import { button, fill, h, heading } from "../../../dom.js";
import { findControl } from "../../../kinds.js";
import { picture } from "../../../pictures.js";
import { RecordForm } from "../../../screens/form.js";
import { say } from "../../../words.js";

const PART = "-theme";
const JOINT = " / ";

/** @param {import("../../../game.js").Game} game */
export async function drawTheme(game) {
  const record = await call(game.recordPath(PART, 0));
  game.setStatus(record.status);
  const form = new RecordForm(game, PART, record, "home");
  form.element.classList.add("theme-form");
  return [heading(say("lodging.tab.theme")), h("p", {}, say("lodging.theme.intro")), form.element];
}

// A name is saved whole and not key by key, since the service carries it into every text that has the old one.
export function noun(field, { set, describedBy }) {
  let [article, ...words] = field.value.split(JOINT.trim()).map((part) => part.trim());
  let saved = field.value;
  const [name, plural] = [0, 1].map((at) =>
    h("input", { type: "text", value: words[at] ?? "", "aria-describedby": describedBy }),
  );
  const reminder = h("small", { role: "status" });
  const format = () => [article, name.value.trim(), plural.value.trim()].join(JOINT);
  function save() {
    if (format() === saved) return;
    saved = format();
    set(saved);
    fill(reminder, say("lodging.theme.check_pictures"));
  }
  // The old plural belongs to the old name.
  name.oninput = () => {
    if (plural.value === words[1]) plural.value = "";
  };
  const { articles } = field.detail;
  const chooseArticle = (chosen) => {
    article = chosen;
  };
  const options = articles.map((own) => [own, own]);
  const group = h(
    "div.noun",
    { role: "group", "aria-label": field.heading },
    articles.length > 0 && addLabel(say("lodging.theme.article"), select(options, article, chooseArticle, describedBy)),
    addLabel(say("lodging.theme.name"), name),
    addLabel(say("lodging.theme.plural"), plural),
    button(say("lodging.theme.rename"), save),
  );
  group.addEventListener("focusout", ({ relatedTarget }) => group.contains(relatedTarget) || save());
  group.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) save();
  };
  const update = ({ value }) => {
    words = value.split(JOINT).slice(1);
  };
  return { element: h("div", {}, group, reminder), update };
}

// Any picture's control, with the built-in picture that prints until there is one.
export function themePicture(field, context) {
  const { game } = context;
  async function uploadLarge(file) {
    context.set((await game.act(`${game.path}/pictures`, { file, is_large: true })).name);
  }
  const upload = field.detail.is_large ? uploadLarge : context.upload;
  let { detail } = field;
  const getTitle = () => detail.name ?? "";
  const control = findControl("picture")({ ...field, detail: "events" }, { ...context, upload, getTitle });
  const printed = h("div.theme-picture");
  let shown;
  function update(now) {
    detail = now.detail;
    control.update?.({ ...now, detail: "events" });
    const name = now.value || now.detail.usual;
    if (name !== shown) fill(printed, name && picture("img", `${game.path}/picture?name=${encodeURIComponent(name)}`));
    shown = name;
  }
  return { element: h("div.with-theme-picture", {}, printed, control.element), update };
}
