// Builds elements. Text only ever goes in as text nodes, never as HTML.

/**
 * @param {string} spec A tag, and its classes after dots.
 * @param {Record<string, any>} properties
 * @returns {any}
 */
export function h(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") for (const [key, part] of Object.entries(value)) element.style.setProperty(key, part);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  const present = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

// It does nothing while its last press is still at work, unless it has the class "repeats".
export function button(label, press, look = "") {
  const element = h(`button${look}`, { type: "button" }, label);
  const mayRepeat = look.split(".").includes("repeats");
  let isBusy = false;
  element.onclick = async () => {
    if (isBusy && !mayRepeat) return;
    isBusy = true;
    element.setAttribute("aria-busy", "true");
    try {
      await press();
    } finally {
      isBusy = false;
      element.removeAttribute("aria-busy");
    }
  };
  return element;
}

export const linkButton = (label, href, look = "") => h(`a.button${look}`, { href }, label);

export const heading = (text) => h("h1", { tabIndex: -1 }, text);

export const token = () => Math.random().toString(36).slice(2);

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

// One question with its answers as radio buttons: [value, label, hint].
export function question(legend, answers, chosen, choose) {
  const name = token();
  const options = answers.map(([value, label, hint]) => {
    const input = h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => choose(value) });
    return h("label.answer", {}, input, h("span", {}, label, hint && h("small", {}, hint)));
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div.answers", {}, options));
}

// A labelled file input that also takes a file dropped on it.
export function dropZone(label, accept, take) {
  const input = h("input", { type: "file", accept });
  const zone = h("label.drop", {}, input, h("span", {}, label));
  const takeWhileBusy = acceptDrops(zone, take);
  input.onchange = () => {
    if (input.files[0]) takeWhileBusy(input.files[0]);
    input.value = "";
  };
  return zone;
}

export function acceptDrops(element, take) {
  async function takeWhileBusy(file) {
    element.setAttribute("aria-busy", "true");
    await take(file).finally(() => element.removeAttribute("aria-busy"));
  }
  element.ondragover = () => element.classList.add("over");
  element.ondragleave = () => element.classList.remove("over");
  element.ondrop = (event) => {
    element.classList.remove("over");
    if (event.dataTransfer.files[0]) takeWhileBusy(event.dataTransfer.files[0]);
  };
  return takeWhileBusy;
}
