// One record in a form, beside its preview. Every change is saved at once.

import { Refusal, call, notify, problemList } from "./api.js";
import { CONTROLS } from "./controls.js";
import { acceptDrops, button, fieldLabel, fill, freshId, h, heading, say } from "./dom.js";
import { tileControl } from "./tile.js";

export async function restructure(game, part, index, action, version) {
  const answer = await call(`${game.path}/records/${part}/${index}/${action}`, { version });
  const next = answer.index === null ? game.link("cards") : game.link("edit", part, answer.index);
  if (next === location.hash) setTimeout(game.refresh);
  location.hash = next;
}

export async function editor(game, part, index) {
  const path = `${game.path}/records/${part}/${index}`;
  let record = await call(path);
  const isLook = part === "-look";
  const stage = h("div.stage");
  const general = h("div", { role: "status" });
  const state = h("span.quiet", {}, say("edit.autosave"));
  const waiting = new Map();

  // What the form shows but the folder does not hold, by field, with the reason.
  const unsaved = new Map();
  const retry = button(say("edit.retry"), () => unsaved.forEach(({ value }, field) => set(field, value)), ".primary");

  async function send(field, value) {
    try {
      record = await call(path, { field, value, version: record.version });
      unsaved.delete(field);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unsaved.set(field, { value, problems: error.problems.map((problem) => ({ ...problem, column: field })) });
      if (error.status === 409) notify(h("p", {}, error.message), button(say("edit.reload"), game.refresh, ".primary"));
    }
    // What was typed stays in the form until it is saved, or the user lets go of it.
    game.isHeld = unsaved.size > 0;
    fill(state, say(unsaved.size ? "edit.unsaved" : "edit.saved"));
    show();
  }

  // While one save is on its way, only the latest text of each field waits.
  function set(field, value) {
    const isQueued = waiting.has(field);
    waiting.set(field, value);
    fill(state, say("edit.saving"));
    if (!isQueued) game.save(() => {
      const latest = waiting.get(field);
      waiting.delete(field);
      return send(field, latest);
    });
  }

  const controls = record.fields.map((field) => {
    const label = fieldLabel(part, field.name);
    const messages = h("div", { id: freshId(), role: "status" });
    const context = {
      game, label, stage, describedBy: messages.id,
      set: (value) => set(field.name, value),
      click: (value) => game.save(() => send(field.name, value)),
      refuse: (error) => showProblems(error.problems.map((problem) => ({ ...problem, column: field.name }))),
    };
    return { name: field.name, messages, ...(CONTROLS[field.kind] ?? tileControl)(field, context) };
  });

  function showProblems(problems) {
    const placeless = problems.map((problem) => ({ ...problem, file: "", record: null }));
    for (const { name, messages, element } of controls) {
      const own = placeless.filter(({ column }) => column === name);
      fill(messages, problemList(own));
      const isWrong = own.some(({ level }) => level === "error");
      element.querySelectorAll("[aria-describedby]").forEach((input) => (input.ariaInvalid = String(isWrong)));
    }
    fill(general, problemList(placeless.filter(({ column }) => !controls.some(({ name }) => name === column))));
  }

  const faces = h("div.faces");
  function show() {
    retry.hidden = !unsaved.size;
    game.see(record.status);
    record.previews.forEach((src, at) => {
      (faces.children[at] ?? faces.appendChild(h("img", { alt: say("edit.preview") }))).src = src;
    });
    [...faces.children].slice(record.previews.length).forEach((image) => image.remove());
    controls.forEach((control, at) => control.update?.(record.fields[at]));
    showProblems([...record.problems, ...[...unsaved.values()].flatMap(({ problems }) => problems)]);
  }
  stage.prepend(faces);
  show();
  const takesPhotos = controls.find((control) => control.upload);
  if (takesPhotos && !record.spreadsheet) acceptDrops(stage, takesPhotos.upload);

  const act = (action) => (event) => event.detail < 2 && game.save(() => restructure(game, part, index, action, record.version));
  const neighbour = (key, at) => at >= 0 && at < record.records && h("a.button", { href: game.link("edit", part, at) }, say(key));
  const title = game.about.components.find(({ id }) => id === part)?.title;
  return [
    h("div.top", {},
      heading(isLook ? say("tab.look") : say("edit.heading", { title, number: +index + 1, count: record.records })),
      !isLook && h("div.row", {}, neighbour("edit.previous", +index - 1), neighbour("edit.next", +index + 1),
        h("a.button.primary", { href: game.link("cards") }, say("edit.back")))),
    record.spreadsheet && h("div.banner", {},
      h("p", {}, say("edit.spreadsheet", record)), button(say("edit.convert"), act("convert"), ".primary")),
    h("div.split", {},
      h("fieldset.panel.form", { disabled: record.spreadsheet },
        controls.map(({ name, element, messages }) => h("div.field", { "data-field": name }, element, messages)),
        general,
        h("div.row.actions", {},
          !isLook && [button(say("edit.duplicate"), act("duplicate")), button(say("edit.delete"), act("delete"), ".danger")],
          retry, state)),
      stage),
  ];
}
