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
  const embed = (spec) => vegaEmbed(chart, spec, { actions: false, renderer: "svg" });
  if (room >= NARROW) return embed(spec);
  // One panel above another, each cut down by as much as it overflows when drawn alone.
  const { hconcat, vconcat, ...shared } = spec;
  const fit = async (panel, alone) => {
    const trial = await embed(alone);
    const excess = chart.querySelector("svg").getAttribute("width") - room;
    trial.finalize();
    return { ...panel, width: Math.max(panel.width - excess, NARROWEST_PANEL) };
  };
  if (!(hconcat ?? vconcat)) return embed(await fit(spec, spec));
  const concat = [];
  for (const panel of hconcat ?? vconcat) concat.push(await fit(panel, { ...shared, concat: [panel] }));
  return embed({ ...shared, concat, columns: 1, align: "none" });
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
