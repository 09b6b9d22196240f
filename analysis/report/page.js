"use strict";
const [pair, winner, filter, count] = ["pair", "winner", "filter", "count"].map((id) => document.getElementById(id));

function update() {
  const terms = filter.value.toLowerCase().split(/\s+/);
  document.querySelectorAll(".pair").forEach((block, index) => {
    block.hidden = index !== pair.selectedIndex;
    if (block.hidden) return;
    const rows = [...block.querySelectorAll("tbody tr")];
    for (const row of rows) {
      const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
      row.hidden = !(row.className.startsWith(winner.value) && terms.every((term) => text.includes(term)));
    }
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} questions`;
  });
}

if (pair) {
  for (const control of [pair, winner, filter]) control.addEventListener("input", update);
  update();
}
