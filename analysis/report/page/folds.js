// Folded tables and claims open for printing, since paper cannot unfold them.

let openedForPrint = [];

addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll(":is(section, .opening) > details.fold:not([open])")];
  for (const fold of openedForPrint) fold.open = true;
});

addEventListener("afterprint", () => {
  for (const fold of openedForPrint) fold.open = false;
});
