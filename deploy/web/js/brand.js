// Dresses the bare page in the owner's name and colours, and the guest's language.

import settings from "../settings.js";
import { icon } from "./controls.js";
import { byId } from "./dom.js";
import { languageOfWords, say } from "./language.js";

const name = settings.name ?? "stayedge";
const darkness = matchMedia("(prefers-color-scheme: dark)");

export function dressPage() {
  document.documentElement.lang = languageOfWords;
  const [logo, wordmark] = byId("brand").children;
  logo.src = document.querySelector("link[rel=icon]").href = settings.logo || "icon.svg";
  wordmark.textContent = name;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-icon]")) node.prepend(icon(node.dataset.icon));
  for (const node of document.querySelectorAll("[data-say-label]")) {
    node.setAttribute("aria-label", say(node.dataset.sayLabel));
  }
  paint();
  darkness.addEventListener("change", paint);
}

export function showTitle(subject) {
  document.title = `${subject} · ${name}`;
}

function paint() {
  const { light = {}, dark = {} } = settings.colors ?? {};
  const { style } = document.documentElement;
  for (const variable of Object.keys({ ...light, ...dark })) {
    style.setProperty(`--${variable}`, (darkness.matches ? dark : light)[variable] ?? "");
  }
}
