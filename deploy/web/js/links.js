// Addresses that come from an owner's settings or catalog, and the links to the owner's terms and privacy notice.

import settings from "../settings.js";
import { element } from "./dom.js";
import { language, say } from "./language.js";

export function legalLinks() {
  const link = (name, given) => {
    const url = webAddress(typeof given === "string" ? given : (given?.[language] ?? given?.en));
    return url && element("a", { href: url.href, target: "_blank", rel: "noopener" }, say(name));
  };
  const links = [link("terms", settings.termsURL), link("privacy", settings.privacyURL)];
  return links.some(Boolean) && element("p", { class: "legal" }, links);
}

// Anything else, such as javascript:, could run in this page.
export function webAddress(text) {
  if (typeof text !== "string" || !/^(https?:\/\/|\/)/i.test(text)) return undefined;
  try {
    const url = new URL(text, location.href);
    // A browser takes //host and /\host for another site.
    return text.startsWith("/") && url.origin !== location.origin ? undefined : url;
  } catch {
    return undefined;
  }
}
