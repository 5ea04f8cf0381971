// Starts the studio, or shows the sentence for a browser that is too old. Any browser can read this file.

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
  var notice = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  notice.hidden = isFit;
  if (!isFit) return;
  var script = document.createElement("script");
  script.type = "module";
  script.src = own.src.replace("support.js", "app.js");
  document.head.appendChild(script);
})();
