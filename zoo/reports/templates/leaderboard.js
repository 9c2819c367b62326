function sortBy(header) {
  const numeric = header.classList.contains("number");
  const order = header.getAttribute("aria-sort");
  const descending = order ? order === "ascending" : numeric && !header.classList.contains("rank");
  for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const body = header.closest("table").tBodies[0];
  const value = (cell) => cell.dataset.value ?? cell.textContent;
  const compare = (one, other) => {
    const [a, b] = [one, other].map((row) => row.cells[header.cellIndex]);
    if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;
    const gap = numeric ? value(a) - value(b) : a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    return descending ? -gap : gap;
  };
  body.append(...[...body.rows].sort(compare));
}

function describePair(pairs, first, second) {
  if (first === second) return "Pick two different runs.";
  // Each pair is stored once, with the better run first.
  const [gap, low, high, p] = pairs[[first, second]] ?? pairs[[second, first]];
  const ends = first < second ? [gap, low, high] : [-gap, -high, -low];
  const [shown, from, to] = ends.map((x) => (x < 0 ? "" : "+") + (100 * x).toFixed(2));
  const verdict = low <= 0 && high >= 0 ? "These posts cannot tell them apart." : `The ${ends[0] > 0 ? "first" : "second"} is better on these posts.`;
  return `F1 difference ${shown}, 95% interval ${from} to ${to}, p = ${p.toFixed(3)}. ${verdict}`;
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentNode));
}

for (const form of document.querySelectorAll("form.pair")) {
  const pairs = JSON.parse(form.dataset.pairs);
  const [first, second, output] = form.elements;
  follow(form, () => (output.value = describePair(pairs, first.selectedIndex, second.selectedIndex)));
}
