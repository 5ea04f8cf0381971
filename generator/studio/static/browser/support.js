// Starts the studio, or shows why it cannot start. Any browser can read this file.

(function () {
  var isFit = false;
  try {
    isFit =
      typeof WebAssembly.Tag === "function" &&
      typeof DecompressionStream === "function" &&
      typeof HTMLDialogElement === "function" &&
      Boolean(new OffscreenCanvas(1, 1).getContext("2d")) &&
      CSS.supports("selector(:has(a))");
  } catch (_missing) {
    isFit = false;
  }
  var own = /** @type {HTMLScriptElement} */ (document.currentScript);
  function show(id, isShown) {
    /** @type {HTMLElement} */ (document.getElementById(id)).hidden = !isShown;
  }
  // This runs in the page's head, so that the section for a page without scripts never flashes up.
  document.documentElement.className = "has-scripts";
  document.addEventListener("DOMContentLoaded", function () {
    show("browser.no_scripts", false);
    show("browser.too_old", !isFit);
    if (!isFit) return;
    var script = document.createElement("script");
    script.type = "module";
    script.src = own.src.replace("support.js", "app.js");
    script.onerror = function () {
      show("browser.incomplete", true);
    };
    document.head.appendChild(script);
  });
})();
