// The browser's half of live_chart.py.

const MOST_SVG_ROWS = 2500; // SVG is sharper and can be read aloud; a canvas is faster

async function loadVega(model) {
  const holder = await model.widget_manager.get_model(model.get("vega").replace("IPY_MODEL_", ""));
  const script = new Blob([holder.get("value")], { type: "text/javascript" });
  await import(URL.createObjectURL(script));
  return window.vegaEmbed;
}

function followPointer(model, el, view) {
  const scale = (axis) => {
    try {
      return view.scale(axis);
    } catch {
      return view.scale(`concat_0_${axis}`);
    }
  };
  const report = (event) => {
    if (event.buttons !== 1) return;
    const drawn = el.querySelector(".marks");
    const box = drawn.getBoundingClientRect();
    const zoom = (Number(drawn.getAttribute("width")) || box.width) / box.width;
    const [left, top] = view.origin();
    const x = (event.clientX - box.left) * zoom - left - view.padding().left;
    const y = (event.clientY - box.top) * zoom - top - view.padding().top;
    if (x > Math.max(...scale("x").range()) + 20 || y > Math.max(...scale("y").range()) + 20) return;
    model.set("pointer", [scale("x").invert(x), scale("y").invert(y)]);
    model.save_changes();
  };
  el.style.cssText += "cursor:crosshair;user-select:none;touch-action:none";
  el.addEventListener("pointerdown", report);
  el.addEventListener("pointermove", report);
}

async function render({ model, el }) {
  el.classList.add("pokerlib-chart");
  const embed = await (globalThis.pokerlibVega ??= loadVega(model));
  const spec = structuredClone(model.get("spec"));
  spec.datasets = { ...spec.datasets, ...structuredClone(model.get("data")) };
  const rows = Object.values(spec.datasets).reduce((sum, set) => sum + set.length, 0);
  const renderer = rows > MOST_SVG_ROWS ? "canvas" : "svg";
  const { view, finalize } = await embed(el, spec, { actions: false, renderer });

  const shown = {};
  let painting = Promise.resolve();
  const repaint = () => {
    painting = painting.then(() => {
      for (const [name, set] of Object.entries(model.get("data"))) {
        const json = JSON.stringify(set);
        if (shown[name] !== json) view.data(name, JSON.parse((shown[name] = json)));
      }
      return view.resize().runAsync();
    });
  };
  model.on("change:data", repaint);
  repaint(); // the data may have changed while Vega was loading
  if (model.get("draggable")) followPointer(model, el, view);
  return finalize;
}

export default { render };
