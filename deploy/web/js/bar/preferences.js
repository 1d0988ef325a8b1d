// The guest's currency and language.

import { apiURL, getJSON } from "../api.js";
import { catalog, currencyOf, loadCatalog } from "../catalog.js";
import { labelled, menuOptions } from "../controls.js";
import { byId, element, redraw } from "../dom.js";
import { dotted, statedCurrency } from "../format.js";
import { languageOfWords, locale, say } from "../language.js";
import { createLoader } from "../loader.js";
import { createSheet, doneButton } from "../sheet.js";
import { addressOf, budgetNames, current, update } from "../state.js";
import { languageNames } from "../words.js";

const sheet = createSheet("preferences", say("preferences"), apply);
const catalogLoader = createLoader(sheet.tray);
const rateLoader = createLoader(byId("trouble"));

export function open() {
  draw();
  sheet.open(byId("preferences-button"));
  sheet.body.querySelector("select").focus();
  if (!catalog.isLoaded) catalogLoader.run((signal) => loadCatalog(signal).then(draw));
}

function draw() {
  const names = new Intl.DisplayNames(locale, { type: "currency" });
  const currencies = catalog.currencies.filter(statedCurrency).map((code) => [code, dotted(code, names.of(code))]);
  const menu = (name, value, options) =>
    labelled(say(name), element("select", { name, value, "data-key": name }, menuOptions(options)));
  redraw(
    sheet.body,
    currencies.length > 1 && menu("currency", currencyOf(current()), currencies),
    menu("language", languageOfWords, Object.entries(languageNames)),
  );
  redraw(sheet.footer, doneButton());
}

function apply({ elements }) {
  const currency = elements.currency?.value;
  const language = elements.language.value;
  rateLoader.run(async (signal) => {
    const isNew = currency && currency !== currencyOf(current());
    const values = isNew ? { currency, ...(await budgetIn(currency, signal)) } : {};
    // The words are put in place once, as the page loads.
    if (language !== languageOfWords) location.assign(addressOf({ ...values, language }));
    else update(values);
  });
}

/** A budget of 200 euros is not one of 200 yen. The API gives no rates, but the dearest stay's two prices show one. */
async function budgetIn(currency, signal) {
  const state = current();
  const bounds = budgetNames.filter((name) => state[name]);
  if (bounds.length === 0) return {};
  const [before, after] = await Promise.all([currencyOf(state), currency].map(async (code) => {
    const page = await getJSON(apiURL("listings", { sort: "priceHighToLow", limit: 1, currency: code }), signal);
    return page.listings[0]?.pricePerNight;
  }));
  const convert = (amount) => Math.round(Number(((amount * after) / before).toPrecision(3))) || "";
  return Object.fromEntries(bounds.map((name) => [name, convert(Number(state[name]))]));
}
