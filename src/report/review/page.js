"use strict";
// The page is readable without this script, which adds the filters and the keyboard shortcuts.

const form = document.querySelector("form");
const items = [...document.querySelectorAll(".item")];
const searchTexts = new Map(items.map((item) => [item, item.textContent.toLowerCase()]));

function matchesFilters(item) {
  const { query, rule, status, path } = form.elements;
  const hasToken = (tokens, value) => !value || tokens.split(" ").includes(value);
  const words = query.value.toLowerCase().split(/\s+/);
  return (
    hasToken(item.dataset.rules, rule.value) &&
    hasToken(item.dataset.status, status.value) &&
    item.dataset.paths.toLowerCase().includes(path.value.trim().toLowerCase()) &&
    words.every((word) => searchTexts.get(item).includes(word))
  );
}

function applyFilters() {
  items.forEach((item) => (item.hidden = !matchesFilters(item)));
  for (const section of document.querySelectorAll("section")) {
    const totalCount = section.querySelectorAll(".item").length;
    const shownCount = section.querySelectorAll(".item:not([hidden])").length;
    section.hidden = shownCount === 0;
    section.querySelector(".count").textContent =
      shownCount === totalCount ? totalCount : `${shownCount} of ${totalCount}`;
  }
  document.getElementById("no-match").hidden = !items.length || items.some((item) => !item.hidden);
}

function clearFilters() {
  form.querySelectorAll("input, select").forEach((control) => (control.value = ""));
  applyFilters();
}

function showFinding(id) {
  const finding = document.getElementById(id);
  if (!finding?.matches(".finding")) return;
  if (finding.hidden) clearFilters();
  finding.open = true;
  finding.querySelector("summary").focus();
  finding.scrollIntoView();
}

/** Moves the focus by `offset` visible items. An open item passes its state to the next one. */
function moveFocus(current, offset) {
  const visible = items.filter((item) => !item.hidden && item.matches("details"));
  const next = visible[current ? visible.indexOf(current) + offset : 0];
  if (!next) return;
  if (current?.open) [current.open, next.open] = [false, true];
  next.querySelector("summary").focus();
  next.scrollIntoView({ block: "nearest" });
}

function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const current = event.target.closest("details");
  const isInForm = form.contains(event.target);
  const offset = { ArrowDown: 1, ArrowUp: -1, j: 1, k: -1 }[event.key];
  const isArrow = event.key.startsWith("Arrow");
  if (event.key === "Escape" && current?.open) {
    current.open = false;
    current.querySelector("summary").focus();
  } else if (event.key === "Escape") {
    clearFilters();
  } else if (event.target === form.elements.query && ["Enter", "ArrowDown"].includes(event.key)) {
    moveFocus(null, 0);
  } else if (event.key === "/" && !isInForm) {
    form.elements.query.select();
    form.elements.query.focus();
  } else if (offset && !isInForm && (current || !isArrow)) {
    moveFocus(current, offset);
  } else {
    return;
  }
  event.preventDefault();
}

form.hidden = false;
form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", clearFilters);
document.addEventListener("keydown", handleKey);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.number");
  const card = event.target.closest(".entry [data-finding]");
  if (link) showFinding(link.hash.slice(1));
  if (card) showFinding(`finding-${card.dataset.finding}`);
});
addEventListener("hashchange", () => showFinding(location.hash.slice(1)));
showFinding(location.hash.slice(1));

// For browsers whose style sheets cannot expand `details` in print.
addEventListener("beforeprint", () => {
  const collapsed = document.querySelectorAll(".finding:not([open])");
  const setOpen = (isOpen) => collapsed.forEach((details) => (details.open = isOpen));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
