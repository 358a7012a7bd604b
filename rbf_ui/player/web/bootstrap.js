// The only script that travels with each rerun. It fetches the player once and hands over.
const setup = SETUP; // filled in by mount.py

async function loadPlotly(url) {
  const code = (await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "text/javascript; charset=utf-8" };
  const src = URL.createObjectURL(await new Response(code, { headers }).blob());
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  URL.revokeObjectURL(src);
  return window.Plotly;
}

export default function ({ data, parentElement, setTriggerValue }) {
  // The app may be served under any prefix, so its root is found from the page's own path.
  const path = location.pathname.split("/").filter(Boolean);
  if (setup.pages.includes(path.at(-1))) path.pop();
  const url = (file) => [location.origin, ...path, file].join("/");

  window.rbfPlayer ??= import(url(setup.player));
  window.rbfPlotly ??= loadPlotly(url(setup.plotly));
  if (data?.report) window.rbfPlotly.finally(() => setTriggerValue("loaded", true));
  const send = (events) => setTriggerValue("events", events);
  if (data?.html) window.rbfPlayer.then(({ showSheet }) => showSheet(parentElement, data, send));
  if (!data?.length) return undefined;

  // Every run waits on that one promise, so scenes reach the player in the order they came.
  const player = window.rbfPlayer.then(({ playerIn }) => playerIn(parentElement, window.rbfPlotly));
  player.then((it) => it.load(data, send));
  parentElement.rbfLatest = player;
  return () => player.then((it) => parentElement.rbfLatest === player && it.destroy());
}
