// Streamlit calls this again whenever the data or the theme changes.
const OFF_SCREEN_DELAY = 700; // ms; longer than a poll, so that unseen charts skip a run's frames
const CLICK_SLACK = 4; // pixels; a pointer that moves farther is dragging

export default function ({ data, parentElement, setTriggerValue }) {
  const plot = parentElement.querySelector(".live-chart") ?? mount(parentElement);
  Object.assign(plot, { wanted: data, report: setTriggerValue });
  plot.style.height = `${data.height}px`;
  plot.setAttribute("aria-label", data.about || data.name);
  clearTimeout(plot.timer);
  plot.timer = setTimeout(() => draw(plot), plot.inView ? 0 : OFF_SCREEN_DELAY);
  return () => {
    clearTimeout(plot.timer);
    plot.observers.forEach((observer) => observer.disconnect());
    window.Plotly?.purge(plot);
    plot.remove();
  };
}

function mount(parent) {
  const plot = parent.appendChild(document.createElement("div"));
  plot.className = "live-chart";
  plot.setAttribute("role", "figure");
  plot.observers = [
    new IntersectionObserver((changes) => {
      plot.inView = changes.at(-1).isIntersecting;
      if (plot.inView) draw(plot);
    }),
    new ResizeObserver(() => plot.drawn && draw(plot)),
  ];
  plot.observers.forEach((observer) => observer.observe(plot));
  plot.addEventListener("pointerdown", (press) => followPress(plot, press), true);
  return plot;
}

async function draw(plot) {
  await (window.plotlyLoaded ??= import(new URL(plot.wanted.script, location.href)));
  const { figure, colours, view, name } = plot.wanted;
  const theme = getComputedStyle(plot);
  const themed = figure
    .replaceAll(`"${colours.ink}"`, `"${theme.getPropertyValue("--st-text-color")}"`)
    .replaceAll(`"${colours.paper}"`, `"${theme.getPropertyValue("--st-background-color")}"`);
  const { clientWidth: width, clientHeight: height } = plot;
  const state = `${width} ${height} ${view} ${themed}`;
  if (!plot.isConnected || !width || state === plot.drawn) return;
  plot.drawn = state;
  const { data, layout } = JSON.parse(themed);
  const modebar = { bgcolor: layout.paper_bgcolor, color: "#8b95a1", activecolor: "#2380d6" };
  plot.config ??= configure(name);
  await Plotly.react(plot, data, { ...layout, width, height, modebar, uirevision: view }, plot.config);
}

// Plotly's own click is lost if the chart is redrawn while the button is down.
function followPress(plot, press) {
  if (!plot.wanted.pickable || press.button || !press.target.matches(".nsewdrag")) return;
  const point = pointsAt(plot, press).find(({ customdata }) => customdata != null);
  if (!point) return;
  const release = ({ type, clientX, clientY }) => {
    listening.abort();
    const moved = Math.hypot(clientX - press.clientX, clientY - press.clientY);
    if (type === "pointerup" && moved <= CLICK_SLACK) plot.report("picked", point.customdata);
  };
  const listening = new AbortController();
  for (const type of ["pointerup", "pointercancel"])
    document.addEventListener(type, release, { capture: true, signal: listening.signal });
}

function pointsAt(plot, { target, clientX, clientY }) {
  let found = [];
  const take = ({ points }) => (found = points);
  Plotly.Fx.unhover(plot); // so that the next hover is at once, and is reported
  plot.on("plotly_hover", take);
  Plotly.Fx.hover(plot, { target, clientX, clientY }, target.dataset.subplot);
  plot.removeListener("plotly_hover", take);
  return found;
}

function configure(filename) {
  const download = (format) => ({
    name: `Download as ${format.toUpperCase()}`,
    icon: {
      svg: `<svg viewBox="0 0 26 14" xmlns="http://www.w3.org/2000/svg" class="word"><text y="12"
        font-size="12" font-weight="700" fill="#8b95a1">${format.toUpperCase()}</text></svg>`,
    },
    click: (plot) => Plotly.downloadImage(plot, { format, filename, scale: format === "png" ? 2 : 1 }),
  });
  // Only these buttons: Plotly's own set has a logo and a share button that lead outside.
  const modeBarButtons = [["zoom2d", "pan2d", "resetScale2d"], [download("png"), download("svg")]];
  return { displaylogo: false, showTips: false, doubleClick: "reset", modeBarButtons };
}
