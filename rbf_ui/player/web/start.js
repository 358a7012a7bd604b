// What happens once on a page of the app, as soon as the player's script has arrived.
import { oneEntryPerGesture } from "./history.js";
import { rerunOnReturn } from "./streamlit.js";

async function runPlotly(response) {
  const code = response.body.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "text/javascript; charset=utf-8" };
  const src = URL.createObjectURL(await new Response(code, { headers }).blob());
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  URL.revokeObjectURL(src);
  if (!window.Plotly) throw new Error("it did not start");
  return window.Plotly;
}

/** Gives a promise of plotly.js. `fetchPlotly` is from bootstrap.js, and takes what runs it. */
export function startPage(fetchPlotly) {
  oneEntryPerGesture(window);
  rerunOnReturn(() => window.rbfRerun?.());
  return fetchPlotly(runPlotly);
}
