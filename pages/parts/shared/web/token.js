// The tab keeps its token in sessionStorage: a reload finds it, and no link or other tab does.
const NAME = "boruta-lab-token";

export default function ({ data: plotlyAddress, setStateValue }) {
  const returning = sessionStorage.getItem(NAME) !== null;
  if (!returning) {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
    sessionStorage.setItem(NAME, digits.join(""));
  }
  const link = location.search;
  const ownLink = link === sessionStorage.getItem("boruta-lab-address");
  setStateValue("held", { token: sessionStorage.getItem(NAME), returning, link, ownLink });
  // Start on plotly.js while the server works on the first result.
  window.plotlyLoaded ??= import(new URL(plotlyAddress, location.href));
}
