// Loads the style sheet of the screens that bring in lists and photos, and of the table view.

import { h } from "../dom.js";

document.head.append(h("link", { rel: "stylesheet", href: new URL("bring.css", import.meta.url).href }));
