// Builds elements. Text only ever goes in as text nodes, never as HTML.

export const words = {};

export function say(key, values = {}) {
  const text = key.split(".").reduce((table, part) => table?.[part], words);
  return text?.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export const fieldLabel = (part, name) => say(`${part === "-look" ? "look" : "field"}.${name}`) ?? name;

export function h(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") Object.entries(value).forEach(([key, part]) => element.style.setProperty(key, part));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0).map(asNode));
  return element;
}

const asNode = (child) => (child instanceof Node ? child : String(child));

export const art = (name, className = "icon") => h(`img.${className}`, { src: `/api/art/${name}`, alt: "" });

export const button = (label, onclick, look = "") => h(`button${look}`, { type: "button", onclick }, label);

export const heading = (text) => h("h1", { tabIndex: -1 }, text);

let lastId = 0;
export const freshId = () => `field-${++lastId}`;

// One question with its answers as radio buttons: [value, label, hint].
export function question(legend, answers, chosen, choose) {
  const name = freshId();
  const options = answers.map(([value, label, hint]) =>
    h("label.answer", {},
      h("input", { type: "radio", name, value, checked: value === chosen, onchange: () => choose(value) }),
      h("span", {}, label, hint && h("small", {}, hint))));
  return h("fieldset", {}, h("legend", {}, legend), h("div.answers", {}, options));
}

// A labelled file input that also takes a file dropped on it.
export function dropZone(label, accept, take) {
  const input = h("input", { type: "file", accept });
  input.onchange = () => {
    if (input.files[0]) take(input.files[0]);
    input.value = "";
  };
  const zone = h("label.drop", {}, input, h("span", {}, label));
  acceptDrops(zone, take);
  return zone;
}

export function acceptDrops(element, take) {
  element.ondragover = () => element.classList.add("over");
  element.ondragleave = () => element.classList.remove("over");
  element.ondrop = (event) => {
    element.classList.remove("over");
    if (event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
  };
}
