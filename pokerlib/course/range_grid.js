// The browser's half of range_grid.py.

const SIDE = 13;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const STYLE = `
.pokerlib-explorer:has(> .pokerlib-range) { flex-flow: row wrap; column-gap: 24px; }
.pokerlib-explorer:has(> .pokerlib-range) > :not(.pokerlib-range) { flex: 0 0 99%; }
.pokerlib-range { width: 338px; margin: 2px 2px 8px; font-size: 14px; color: #23272e; }
.pokerlib-range header { display: flex; gap: 6px; align-items: center; margin-bottom: 5px; }
.pokerlib-range header b { flex: 1; }
.pokerlib-range button, .pokerlib-range input {
  font: inherit; color: inherit; background: #fff; border: 1px solid #a9a59a; border-radius: 5px;
}
.pokerlib-range button { padding: 1px 10px; cursor: pointer; }
.pokerlib-range input { box-sizing: border-box; width: 100%; margin-top: 5px; padding: 4px 6px; }
.pokerlib-range [role=grid] { cursor: crosshair; user-select: none; touch-action: none; }
.pokerlib-range [role=row] { display: flex; }
.pokerlib-range [role=gridcell] {
  box-sizing: border-box; width: 26px; height: 26px; border: solid #fbfaf6; border-width: 0 1px 1px 0;
  font: 10px/25px "Liberation Sans", Arial, sans-serif; text-align: center;
  background: linear-gradient(to right, var(--paint) var(--share), #eceae3 var(--share));
}
.pokerlib-range [role=gridcell].pair { font-weight: 700; }
.pokerlib-range [role=gridcell]:hover, .pokerlib-range [role=gridcell]:focus-visible {
  outline: 2px solid #23272e; outline-offset: -2px;
}`;

const clamp = (at) => Math.min(SIDE - 1, Math.max(0, at));
const cellAt = (row, column) => SIDE * clamp(row) + clamp(column);

function add(parent, tag, text = "", attributes = {}) {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  return child;
}

function render({ model, el }) {
  const label = model.get("description");
  el.classList.add("pokerlib-range");
  el.dataset.lmSuppressShortcuts = true; // or JupyterLab takes keys for its own commands
  el.style.setProperty("--paint", model.get("colour"));
  add(el, "style", STYLE);
  const header = add(el, "header");
  add(header, "b", label);
  const grid = add(el, "div", "", {
    role: "grid",
    "aria-multiselectable": true,
    "aria-label": `${label}. Arrows move, Space paints or erases, Shift and an arrow drags.`,
  });
  const rows = Array.from({ length: SIDE }, () => add(grid, "div", "", { role: "row" }));
  const cells = model.get("names").map((name, i) =>
    add(rows[Math.floor(i / SIDE)], "div", name, {
      role: "gridcell",
      tabindex: i ? -1 : 0,
      class: name.length === 2 ? "pair" : "",
    }),
  );
  const notation = add(el, "input", "", {
    "aria-label": `${label}, in notation`,
    placeholder: "Paint above, or type QQ+, AK and press Enter",
    spellcheck: false,
  });

  const send = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };
  const paint = (chosen, share) =>
    send("cells", model.get("cells").map((old, i) => (chosen.includes(i) ? share : old)));
  const opposite = (i) => (model.get("cells")[i] === 1 ? 0 : 1);
  let current = 0;
  const focus = (i) => {
    cells[current].tabIndex = -1;
    cells[(current = i)].tabIndex = 0;
    cells[i].focus({ preventScroll: true });
  };

  // A stroke paints or erases throughout, whichever changes the cell that it starts on.
  let stroke = null;
  const place = (event) => {
    const box = grid.getBoundingClientRect();
    return [(event.clientY - box.top) / box.height, (event.clientX - box.left) / box.width].map(
      (share) => share * SIDE,
    );
  };
  const extend = (to) => {
    // A fast pointer skips cells, so walk the line from where it last was.
    const { from, share } = stroke;
    const steps = Math.max(1, Math.round(Math.max(...to.map((at, k) => Math.abs(at - from[k])))));
    const line = Array.from({ length: steps }, (_, step) =>
      to.map((at, k) => Math.floor(from[k] + ((at - from[k]) * (step + 1)) / steps)),
    );
    const inside = line.filter((point) => point.every((at) => at === clamp(at)));
    paint(inside.map((point) => cellAt(...point)), share);
    stroke.from = to;
  };
  grid.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const from = place(event);
    const first = cellAt(...from.map(Math.floor));
    stroke = { from, share: opposite(first) };
    grid.setPointerCapture(event.pointerId);
    focus(first);
    extend(from);
  });
  grid.addEventListener("pointermove", (event) => stroke && extend(place(event)));
  grid.addEventListener("lostpointercapture", () => (stroke = null));

  grid.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      const next = cellAt(Math.floor(current / SIDE) + down, (current % SIDE) + right);
      if (event.shiftKey) paint([next], 1 - opposite(current));
      focus(next);
    } else if (event.key === " " || event.key === "Enter") {
      paint([current], opposite(current));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
  for (const [words, range] of [["All", "random"], ["Clear", ""]]) {
    const button = add(header, "button", words);
    button.addEventListener("click", () => send("value", range));
  }
  const submit = () => send("value", notation.value);
  notation.addEventListener("change", submit);
  // In JupyterLab, Enter does not raise a change event.
  notation.addEventListener("keydown", (event) => event.key === "Enter" && submit());

  const showCells = () =>
    model.get("cells").forEach((share, i) => {
      cells[i].style.setProperty("--share", `${100 * share}%`);
      cells[i].setAttribute("aria-selected", share > 0);
    });
  const showNotation = () => (notation.value = notation.title = model.get("value"));
  model.on("change:cells", showCells);
  model.on("change:value", showNotation);
  showCells();
  showNotation();
}

export default { render };
