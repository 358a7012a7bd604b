import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const WEB = new URL("../../rbf_ui/player/web/", import.meta.url);

test("no two modules share a top-level name, because scripts.py joins them into one", () => {
  const files = readdirSync(WEB).filter((name) => name.endsWith(".js") && name !== "bootstrap.js");
  const code = files.map((name) => readFileSync(new URL(name, WEB), "utf8")).join("\n");
  const declared = /^(?:export )?(?:async )?(?:const|let|function|class) (\w+)/gm;
  const names = [...code.matchAll(declared)].map((found) => found[1]);
  assert.ok(names.includes("playerIn"));
  assert.deepEqual(
    names.filter((name, at) => names.indexOf(name) !== at),
    [],
  );
});
