// Shows the very picture that is downloaded.
const MOST_PIXELS = { side: 32000, all: 2.5e8 }; // of a browser's canvas

export default function ({ data, parentElement }) {
  const box = parentElement.querySelector(".journal") ?? mount(parentElement);
  const [png, svg] = box.querySelectorAll("button");
  const figure = JSON.parse(data.figure);
  const { width, height } = figure.layout;
  const scale = data.dpi / 96;
  const picture = async (format, scale) => {
    await (window.plotlyLoaded ??= import(new URL(data.script, location.href)));
    return Plotly.toImage(JSON.parse(data.figure), { format, width, height, scale });
  };
  box.wanted = data.figure;
  picture("svg", 1).then((url) => box.wanted === data.figure && (box.querySelector("img").src = url));
  const sides = [width, height].map((side) => Math.round(side * scale));
  png.disabled = Math.max(...sides) > MOST_PIXELS.side || sides[0] * sides[1] > MOST_PIXELS.all;
  png.textContent = png.disabled ? "Too large for PNG" : `PNG, ${sides.join(" × ")} pixels`;
  png.onclick = async () => save(withResolution(await picture("png", scale), data.dpi), `${data.name}.png`);
  svg.onclick = async () => save(await picture("svg", 1), `${data.name}.svg`);
}

function mount(parent) {
  const box = Object.assign(parent.appendChild(document.createElement("div")), { className: "journal" });
  box.innerHTML = '<button></button> <button>SVG</button><div><img alt="The figure"></div>';
  return box;
}

function save(href, download) {
  Object.assign(document.createElement("a"), { href, download }).click();
}

// A canvas writes no resolution, so a pHYs chunk goes in after the header.
function withResolution(url, dpi) {
  const bytes = Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0));
  const chunk = new DataView(new ArrayBuffer(21));
  const perMetre = Math.round(dpi / 0.0254);
  [9, 0x70485973, perMetre, perMetre].forEach((word, at) => chunk.setUint32(4 * at, word));
  chunk.setUint8(16, 1);
  let check = ~0;
  for (let at = 4; at < 17; at++) {
    check ^= chunk.getUint8(at);
    for (let bit = 0; bit < 8; bit++) check = (check >>> 1) ^ (check & 1 ? 0xedb88320 : 0);
  }
  chunk.setUint32(17, ~check);
  return URL.createObjectURL(new Blob([bytes.slice(0, 33), chunk, bytes.slice(33)], { type: "image/png" }));
}
