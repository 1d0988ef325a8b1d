// The two dialogs of filters: the budget alone, and all of them. Their counts are fetched only while one is open.

import { apiURL, getJSON } from "../api.js";
import { loadCatalog } from "../catalog.js";
import { button } from "../controls.js";
import { redraw } from "../dom.js";
import { counted, say } from "../language.js";
import { createLoader } from "../loader.js";
import { createSheet, doneButton } from "../sheet.js";
import { budgetNames, cleared, current, observe, refinementNames, searchOf, update } from "../state.js";
import { budget, budgetFacets, startBudget } from "./budget.js";
import { forgetChoiceViews } from "./choices.js";
import { promoField } from "./promo.js";
import { filterSections, section, sectionFacets } from "./sections.js";

const mostValues = 2000;

export const budgetSheet = filterSheet("budget", budgetNames, budgetFacets, (state, facets, ...holder) => [
  budget(state, facets, ...holder),
  promoField(state),
]);

export const allFiltersSheet = filterSheet(
  "filters",
  refinementNames,
  (state) => [...budgetFacets(state), ...sectionFacets()],
  (state, facets, ...holder) => [
    section("budget", say("budget"), budget(state, facets, ...holder)),
    filterSections(state, facets),
    promoField(state),
  ],
);

function filterSheet(name, clearable, facetsOf, content) {
  const sheet = createSheet(name, say(name));
  const loader = createLoader(sheet.tray);
  let page = {};
  let askedFor;

  function draw() {
    redraw(sheet.body, content(current(), page.facets ?? {}, sheet, draw));
    const clear = button({ class: "link", onclick: () => update(cleared(clearable)) }, say("clear"));
    redraw(sheet.footer, clear, doneButton(page.facets ? counted("showStays", page.totalCount) : undefined));
  }

  function refresh() {
    if (!sheet.dialog.open) return;
    draw();
    const state = current();
    const search = apiURL("listings", searchOf(state));
    if (search === askedFor) return;
    askedFor = search;
    loader.run(async (signal) => {
      await loadCatalog(signal);
      const counts = { facets: facetsOf(state), facetLimit: mostValues, limit: 1 };
      page = await getJSON(apiURL("listings", { ...searchOf(state), ...counts }), signal);
      draw();
    });
  }

  function open(anchor) {
    [page, askedFor] = [{}, undefined];
    startBudget(current());
    forgetChoiceViews();
    sheet.open(anchor);
    refresh();
  }

  observe(refresh);
  return { open };
}
