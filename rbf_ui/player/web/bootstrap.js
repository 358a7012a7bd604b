// The only script that travels with each rerun. It fetches the player once and hands over.
const setup = SETUP; // filled in by mount.py

/** Fetch and run a script. Its name changes with its content, so any copy in the cache will do. */
async function load(file, name, run) {
  // The app may be served under any prefix, so its root is found from the page's own path.
  const path = location.pathname.split("/").filter(Boolean);
  if (setup.pages.includes(path.at(-1))) path.pop();
  const url = [location.origin, ...path, file].join("/");
  const note = document.createElement("p");
  for (let tries = 0; ; tries++) {
    try {
      const response = await fetch(url, { cache: tries ? "reload" : "force-cache" });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return await run(response).then((result) => (note.remove(), result));
    } catch (error) {
      const cause = error.message ?? "it is damaged";
      note.textContent = `${name} did not load (${cause}). Trying again; if this stays, reload.`;
      note.setAttribute("role", "alert");
      note.style = "position:fixed;inset:auto 1em 0;z-index:9999999;padding:.6em 1em;";
      note.style.cssText += "background:#fff3cd;color:#4d3a00";
      document.body.append(note);
      await new Promise((done) => setTimeout(done, Math.min(500 * 2 ** tries, 10_000)));
    }
  }
}

async function runModule(response) {
  const code = new Blob([await response.text()], { type: "text/javascript" });
  return import(URL.createObjectURL(code));
}

export default function ({ data, parentElement, setTriggerValue }) {
  window.rbfPlayer ??= load(setup.player, "The picture's script", runModule);
  window.rbfPlotly ??= window.rbfPlayer.then(({ startPage }) =>
    startPage((run) => load(setup.plotly, "The charts' script", run)),
  );
  if (data?.report !== undefined) window.rbfRerun = () => setTriggerValue("loaded", true);
  if (data?.report) {
    const patience = new Promise((done) => setTimeout(done, 8000));
    Promise.race([window.rbfPlotly, patience]).then(() => window.rbfRerun());
  }
  const send = (events) => setTriggerValue("events", events);
  if (data?.html) window.rbfPlayer.then(({ showSheet }) => showSheet(parentElement, data, send));
  if (!data?.length) return undefined;

  // Every run waits on that one promise, so scenes reach the player in the order they came.
  const player = window.rbfPlayer.then(({ playerIn }) => playerIn(parentElement, window.rbfPlotly));
  player.then((it) => it.receive(data, send));
  parentElement.rbfLatest = player;
  return () => player.then((it) => parentElement.rbfLatest === player && it.destroy());
}
