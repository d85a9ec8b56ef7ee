/** Questions to MDN's compatibility data. */
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The first of the browsers that lacks a feature under its plain name, in words. Undefined if all have it. */
export function lacking(feature, browsers) {
  const support = feature?.__compat?.support;
  if (!support) return undefined;
  const has = (statement, version) =>
    !statement.prefix &&
    !statement.alternative_name &&
    !statement.flags &&
    Number.parseFloat(String(statement.version_added).replace("≤", "")) <= version &&
    !(Number.parseFloat(statement.version_removed) <= version);
  const [name, version] =
    Object.entries(browsers).find(([name, version]) => ![support[name]].flat().some((it) => has(it, version))) ?? [];
  return name && `${name} ${version}`;
}
