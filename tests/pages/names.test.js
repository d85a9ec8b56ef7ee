/** test_pages.py holds the server to the same cases. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { rulesCalled, sameName } from "../../controller/buzzboard/web/pages/shared/names.js";

const cases = JSON.parse(readFileSync(new URL("../data/names.json", import.meta.url), "utf8"));

for (const kind of ["same", "different"]) {
  for (const [one, other] of cases[kind]) {
    test(`${one} and ${other} are ${kind}`, () => assert.equal(sameName(one, other), kind === "same"));
  }
}

for (const [name, title] of cases.rules_called) {
  test(`the ruleset ${name} is called ${title}`, () => assert.equal(rulesCalled(name), title));
}
