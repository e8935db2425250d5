// Puts a live explorer in place of each marked still picture. live.py makes `window.explorers`.
// If anything fails on the way, the still picture stays.

const NARROW = 600; // pixels; below it, panels stack and shrink so that their text need not
const NARROWEST_PANEL = 110;

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addSlider(parent, { id, label, stops, start }) {
  const row = add(parent, "div", { className: "slider" });
  add(row, "label", { htmlFor: id, textContent: label });
  const input = add(row, "input", { id, type: "range", min: 0, max: stops.length - 1, step: 1 });
  const readout = add(row, "span", { className: "readout" });
  const show = () => input.setAttribute("aria-valuetext", (readout.textContent = stops[input.value]));
  input.value = start;
  input.addEventListener("input", show);
  show();
}

async function draw(chart, spec, room) {
  const embed = (part, spec) => vegaEmbed(part, spec, { actions: false, renderer: "svg" });
  if (room >= NARROW) return embed(add(chart, "div"), spec);
  // Each panel becomes a chart of its own on the same sliders: stacked within one chart, all would
  // be indented by the longest label. Each is cut down by as much as it overflows.
  const { hconcat, vconcat, ...shared } = spec;
  const panels = hconcat ?? vconcat;
  const alone = (panel) => (panels ? { ...shared, concat: [panel] } : panel);
  let drawn;
  for (const panel of panels ?? [spec]) {
    const part = add(chart, "div");
    const trial = await embed(part, alone(panel));
    const excess = part.querySelector("svg").getAttribute("width") - room;
    trial.finalize();
    const width = Math.max(panel.width - excess, NARROWEST_PANEL);
    drawn = await embed(part, alone({ ...panel, width }));
  }
  return drawn;
}

async function bringToLife(place) {
  const { sliders, spec, captions, captionOf } = window.explorers[place.dataset.explorer];
  const still = place.firstElementChild;
  const explorer = add(place, "div", { className: "explorer", hidden: true });
  sliders.forEach((slider) => addSlider(explorer, slider));
  const caption = add(explorer, "p", { className: "says", role: "status" });
  const { view } = await draw(add(explorer, "div", { className: "chart" }), spec, place.clientWidth);
  const say = (_, setting) => (caption.innerHTML = captions[captionOf[setting]]);
  view.addSignalListener("setting", say);
  say(null, view.signal("setting"));
  still.remove();
  explorer.hidden = false;
}

document.querySelectorAll("[data-explorer]").forEach(bringToLife);
