// Streamlit calls this again whenever the data or the theme changes.
const OFF_SCREEN_DELAY = 700; // ms; longer than a poll, so that unseen charts skip a run's frames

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
  const first = !plot.drawn;
  plot.drawn = state;
  const { data, layout } = JSON.parse(themed);
  const modebar = { bgcolor: layout.paper_bgcolor, color: "#8b95a1", activecolor: "#2380d6" };
  plot.config ??= configure(name);
  await Plotly.react(plot, data, { ...layout, width, height, modebar, uirevision: view }, plot.config);
  if (first) plot.on("plotly_click", ({ points }) => pick(plot, points));
}

function pick(plot, points) {
  const point = points.find(({ customdata }) => customdata != null);
  if (point && plot.wanted.pickable) plot.report("picked", point.customdata);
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
