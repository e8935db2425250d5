// The browser's half of live_chart.py.

const MOST_SVG_ROWS = 2500; // SVG is sharper and can be read aloud; a canvas is faster
const GRAB_MARGIN = 20; // pixels around the panel, so that a dot on its edge can be picked up
const NUDGE = 1e-9; // far less than any slider's step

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
  // Each axis's scale, and the pointer's place along it in the chart's own pixels.
  const locate = (event) => {
    const drawn = el.querySelector(".marks");
    const box = drawn.getBoundingClientRect();
    const zoom = (Number(drawn.getAttribute("width")) || box.width) / box.width;
    const [left, top] = view.origin();
    return [
      [scale("x"), (event.clientX - box.left) * zoom - left - view.padding().left],
      [scale("y"), (event.clientY - box.top) * zoom - top - view.padding().top],
    ];
  };
  const clamp = ([axis, at]) =>
    Math.min(Math.max(at, Math.min(...axis.range())), Math.max(...axis.range()));
  const report = (event) => {
    const pointer = locate(event).map((place) => place[0].invert(clamp(place)));
    // An unchanged value is never sent, yet the sliders may have been moved since the last one.
    if (String(pointer) === String(model.get("pointer"))) pointer[0] += NUDGE;
    model.set("pointer", pointer);
    model.save_changes();
  };
  el.style.cssText += "cursor:crosshair;user-select:none;touch-action:none";
  // A drag must start on the panel. It then follows the pointer along the edge if that strays.
  el.addEventListener("pointerdown", (event) => {
    const near = locate(event).every((place) => Math.abs(clamp(place) - place[1]) <= GRAB_MARGIN);
    if (event.button !== 0 || !near) return;
    el.setPointerCapture(event.pointerId);
    report(event);
  });
  el.addEventListener("pointermove", (event) => {
    if (el.hasPointerCapture(event.pointerId)) report(event);
  });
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
