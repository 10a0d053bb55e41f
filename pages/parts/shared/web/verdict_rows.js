// Cells are set as text, so a column's name can never become markup.
export default function ({ data, parentElement, setTriggerValue }) {
  const table =
    parentElement.querySelector("table") ?? parentElement.appendChild(document.createElement("table"));
  table.className = "verdicts";
  const head = table.tHead ?? table.createTHead();
  const body = table.tBodies[0] ?? table.createTBody();
  fill(head.rows[0] ?? head.insertRow(), "th", data.head);

  // Rows are reused, so that a click lands even while a run redraws them.
  while (body.rows.length > data.rows.length) body.deleteRow(-1);
  data.rows.forEach(({ column, colour, glyph, cells }, position) => {
    const row = body.rows[position] ?? body.insertRow();
    fill(row, "td", cells);
    row.cells[1].dataset.glyph = glyph;
    row.style.setProperty("--mark", colour);
    row.tabIndex = 0;
    row.setAttribute("aria-selected", column === data.picked);
    row.onclick = () => setTriggerValue("picked", column);
    row.onkeydown = ({ key }) => key === "Enter" && row.click();
  });
}

function fill(row, tag, texts) {
  while (row.cells.length > texts.length) row.deleteCell(-1);
  texts.forEach((text, position) => {
    const cell = row.cells[position] ?? row.appendChild(document.createElement(tag));
    if (cell.textContent !== text) cell.textContent = text;
  });
}
