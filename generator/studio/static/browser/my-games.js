// Lists the visitor's games on the site's front page. It is published beside the studio's page, with store.js.

import { exists, listGames } from "./store.js";

const section = /** @type {HTMLElement} */ (document.getElementById("my-games"));
const studio = new URL(section.dataset.studio ?? "", location.href);

async function readGames() {
  return (await exists()) ? (await listGames(new URL(".", studio).pathname)).games : [];
}

async function showGames() {
  // The studio says what is wrong with the storage. The front page works without it.
  const games = await readGames().catch(() => []);
  const items = games.map(({ name, title, group }) => {
    const [item, link] = [document.createElement("li"), document.createElement("a")];
    link.href = `${studio}#/${encodeURIComponent(name)}/cards`;
    link.textContent = [title, group].filter(Boolean).join(" · ");
    item.append(link);
    return item;
  });
  section.querySelector("ul")?.replaceChildren(...items);
  section.hidden = !items.length;
}

showGames();
// "Back" from the studio may show the page as it was left.
window.addEventListener("pageshow", (event) => event.persisted && showGames());
