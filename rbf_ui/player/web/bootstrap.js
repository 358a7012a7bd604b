// The only script that travels with each rerun. It fetches the player once and hands over.
const setup = SETUP; // filled in by mount.py

const loaded = (tag, properties) =>
  new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });

export default function ({ data, parentElement, setTriggerValue }) {
  // The app may be served under any prefix, so its root is found from the page's own path.
  const path = location.pathname.split("/").filter(Boolean);
  if (setup.pages.includes(path.at(-1))) path.pop();
  const url = (file) => [location.origin, ...path, file].join("/");

  window.rbfPlotly ??= loaded("script", { src: url(setup.plotly) }).then(() => window.Plotly);
  // All modules are asked for at once, which saves a round trip for each level of imports.
  // The player measures its boxes, so it also waits for its styles.
  window.rbfPlayer ??= Promise.all([
    ...setup.modules.map((file) => import(url(file))),
    loaded("link", { rel: "stylesheet", href: url(setup.styles) }),
  ]);
  if (!data?.length) return undefined;

  // Every run waits on that one promise, so scenes reach the player in the order they came.
  const player = window.rbfPlayer.then(([{ playerIn }]) =>
    playerIn(parentElement, window.rbfPlotly),
  );
  player.then((it) => it.load(data, (events) => setTriggerValue("events", events)));
  parentElement.rbfLatest = player;
  return () => player.then((it) => parentElement.rbfLatest === player && it.destroy());
}
