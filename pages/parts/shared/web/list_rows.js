// Cells are set as text, so a column's name can never become markup.
export default function ({ data, parentElement, setTriggerValue }) {
  const table = parentElement.querySelector("table") ?? mount(parentElement, data.head);
  const body = table.tBodies[0];
  table.edits = table.edits.filter(({ number }) => number > data.seen);
  const old = new Map([...body.rows].map((row) => [row.name, row]));
  data.rows.forEach(({ column, name, keep, note, forced, cells }, position) => {
    // A row is reused for its column, so that a note being typed survives a redraw.
    const row = old.get(name) ?? newRow(name, data.longestNote);
    old.delete(name);
    if (body.rows[position] !== row) body.insertBefore(row, body.rows[position] ?? null);
    const [tick, words] = row.querySelectorAll("input");
    cells.forEach((text, at) => (row.cells[at + 2].textContent = text));
    if (!table.edits.some((edit) => edit.name === name)) {
      tick.checked = keep;
      if (document.activeElement !== words) words.value = note;
    }
    row.classList.toggle("left-off", !keep);
    row.classList.toggle("forced", forced);
    row.setAttribute("aria-selected", column === data.picked);
    row.onclick = ({ target }) => target.matches("input") || setTriggerValue("picked", column);
    tick.onchange = words.onchange = () => {
      table.last = Math.max(Date.now(), table.last + 1, data.seen + 1);
      table.edits.push({ number: table.last, name, keep: tick.checked, note: words.value });
      setTriggerValue("edits", table.edits);
    };
  });
  old.forEach((row) => row.remove());
}

function mount(parent, head) {
  const table = parent.appendChild(document.createElement("table"));
  Object.assign(table, { className: "verdicts list-rows", edits: [], last: 0 });
  const row = table.createTHead().insertRow();
  for (const title of head) row.appendChild(document.createElement("th")).textContent = title;
  table.createTBody();
  return table;
}

function newRow(name, maxLength) {
  const row = Object.assign(document.createElement("tr"), { name });
  const input = (more) => Object.assign(document.createElement("input"), more);
  row.insertCell().append(input({ type: "checkbox", ariaLabel: `Keep ${name}` }));
  row.insertCell().textContent = name;
  for (let cell = 0; cell < 3; cell++) row.insertCell();
  row.insertCell().append(input({ placeholder: "Why?", maxLength, ariaLabel: `Note on ${name}` }));
  return row;
}
