// The tab keeps its token in sessionStorage: a reload finds it, and no link or other tab does.
const NAME = "boruta-lab-token";
const ANSWER_WITHIN = 120; // ms, for another tab to say that it holds the same token

export default function ({ data: plotlyAddress, setStateValue }) {
  // Start on plotly.js while the server works on the first result.
  window.plotlyLoaded ??= import(new URL(plotlyAddress, location.href));
  const link = location.search;
  const ownLink = link === sessionStorage.getItem("boruta-lab-address");
  (window.tabToken ??= claim()).then((tab) =>
    setStateValue("held", { ...tab, returning: tab.returning || Boolean(window.wasServed), link, ownLink }),
  );
}

async function claim() {
  const channel = new BroadcastChannel(NAME);
  const stored = sessionStorage.getItem(NAME);
  // Duplicating a tab copies its storage.
  const copyOf = stored && (await isHeldElsewhere(channel, stored)) ? stored : null;
  const token = stored && !copyOf ? stored : freshToken();
  sessionStorage.setItem(NAME, token);
  channel.onmessage = ({ data }) => data.asks === token && channel.postMessage({ holds: token });
  addEventListener("pagehide", () => navigator.sendBeacon(new URL("tab-closed", location.href), token));
  explainRefusedUploads();
  return { token, copyOf, returning: token === stored };
}

function isHeldElsewhere(channel, token) {
  return new Promise((answer) => {
    channel.onmessage = ({ data }) => data.holds === token && answer(true);
    channel.postMessage({ asks: token });
    setTimeout(answer, ANSWER_WITHIN, false);
  });
}

function freshToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Streamlit would show only the status of a refused upload, and not the server's sentence.
function explainRefusedUploads() {
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (...given) {
    this.addEventListener("load", () => {
      if (this.status !== 413) return;
      const notice = Object.assign(document.createElement("div"), { className: "refused-upload", role: "alert" });
      notice.textContent = `${this.responseText} (Click to dismiss.)`;
      notice.onclick = () => notice.remove();
      document.querySelector(".refused-upload")?.remove();
      document.body.append(notice);
    });
    return send.apply(this, given);
  };
}
