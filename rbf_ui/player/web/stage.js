// The grid on which a scene's panels stand.

const SLACK_TO_CLOSE = 16;

/** Lay the grid out. While a hand is `passing`, it keeps its height. */
export function setStage(stage, { areas, columns, rows }, passing) {
  const oneColumn = areas.every((row) => !row.trim().includes(" "));
  stage.style.setProperty("--areas", areas.map((row) => `"${row}"`).join(" "));
  stage.style.setProperty("--columns", oneColumn ? "1fr" : columns);
  stage.style.setProperty("--rows", rows);
  if (!passing) stage.style.minHeight = stage.style.maxHeight = "";
}

/** Size all panels. Tables come first, because the room that they take is lost to the plots. */
export function measureStage(stage, panels, { oneRow, mayGrow }) {
  for (const panel of panels) panel.fitIn?.(stage, mayGrow);
  for (const panel of panels) panel.measure();
  // A row of plots ends where its maps do, if their width keeps them from filling its height.
  const staged = panels.filter(({ root }) => root.parentNode === stage);
  const maps = staged.filter(({ spec }) => spec?.square);
  if (!oneRow || !maps.length || staged.some(({ kind }) => kind === "table")) return;
  const slack = Math.min(
    ...maps.map(({ view, spec, theme }) => view.margin.b - Math.ceil(spec.margins[3] * theme.size)),
  );
  if (slack < SLACK_TO_CLOSE || !stage.offsetHeight) return;
  stage.style.maxHeight = `${stage.offsetHeight - slack + 1}px`;
  for (const panel of staged) panel.measure();
}
