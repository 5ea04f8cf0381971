// The first screen: reopen a game, start one, or open a shared zip file.

import { call, gamePath, transport } from "../api.js";
import { button, dropZone, h, heading } from "../dom.js";
import { gameLink } from "../game.js";
import { dialog, problemList } from "../notices.js";
import { picture } from "../pictures.js";
import { say } from "../words.js";

// Only a wide picture is cropped.
function drawCover(path) {
  const onload = ({ target }) => target.classList.toggle("whole", target.naturalWidth < 2.5 * target.naturalHeight);
  return picture("img.cover", path, { onload });
}

export async function drawStart(shell) {
  const { starters, games, folder, problems = [] } = await call("start");
  const open = ({ name }) => shell.go(gameLink(name, "cards"));
  const picks = starters.map(({ name, title, text }) => {
    const shown = drawCover(`starters/${encodeURIComponent(name)}/cover`);
    const content = [shown, h("b", {}, title), h("span", {}, text)];
    return button(content, async () => open(await call("games", { starter: name })), ".pick");
  });
  const own = games.map((game) => drawOwnGame(game, () => shell.go(location.hash)));
  return [
    problemList(problems),
    own.length > 0 && [heading(say("start.reopen")), h("div.picks", {}, own)],
    own.length ? h("h2", {}, say("start.heading")) : heading(say("start.heading")),
    h("p", {}, say("start.intro")),
    h("div.picks", {}, picks),
    h("h2", {}, say("start.shared")),
    dropZone(say("start.zip"), ".zip", async (file) => open(await call("archives", { file }))),
    transport.isInBrowser ? h("p", {}, say("start.in_browser")) : h("p.quiet", {}, say("start.folder", { folder })),
  ];
}

// The front page's button. The address is replaced, so that neither a reload nor "back" makes a second game.
export async function startFrom(starter) {
  const address = location.hash;
  const { games, starters } = await call("start");
  const folder = starters.find(({ name }) => name === starter)?.folder;
  // Whoever comes back this way is more likely looking for their game than for a fresh one.
  if (games.some(({ name }) => name === folder)) return location.replace("#/");
  const { name } = await call("games", { starter });
  if (location.hash === address) location.replace(gameLink(name, "cards"));
  return heading(say("working.open"));
}

/** @param {import("../types.d.ts").GameEntry} entry */
function drawOwnGame({ name, title, group, cover: coverName }, refresh) {
  const path = gamePath(name);
  async function rename() {
    const input = h("input", { type: "text", value: title, maxLength: 200 });
    if (!(await dialog(h("label", {}, h("span.label", {}, say("look.title")), input), say("start.rename")))) return;
    if (!input.value.trim()) return;
    await call(`${path}/rename`, { title: input.value });
    await refresh();
  }
  async function copy() {
    const copied = await call(`${path}/copy`, {});
    await call(`${gamePath(copied.name)}/memory/exported`, { value: JSON.stringify("never") });
    await refresh();
  }
  async function remove() {
    const warning = say(transport.isInBrowser ? "start.delete_forever" : "start.delete_moves", { title, name });
    if (!(await dialog(h("p", {}, warning), say("start.delete"), ".danger"))) return;
    await call(path, undefined, "DELETE");
    await refresh();
  }
  const shown = drawCover(coverName ? `${path}/picture?name=${encodeURIComponent(coverName)}` : "art/events/surprise");
  const details = h("span", {}, [group, name].filter(Boolean).join(" · "));
  const actions = [
    button(say("start.rename"), rename),
    button(say("start.copy"), copy),
    button(say("start.delete"), remove, ".danger"),
  ];
  const link = h("a", { href: gameLink(name, "cards") }, shown, h("b", {}, title), details);
  return h("div.pick.own", { role: "group", "aria-label": name }, link, h("div.row", {}, actions));
}
