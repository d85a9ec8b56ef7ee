/**
 * What a script uses that an old browser lacks. Its syntax is judged by the year of the standard. A member's type is
 * not known here, so a member is too new if every interface that has one of its name lacks it.
 */
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { data, lacking } from "./support.js";

const GLOBALS = { ...data.api.Window, ...data.javascript.builtins, ...data.api };
/** Names that our own objects have too. */
const OURS = new Set(
  "advance amend at begin bytes changed clock command detail down draw drop flip frame hint hold kind layout lock message mode move name next offer period phase points preview range reason release result score send show size span stage state step table take team text toggle unit winner".split(
    " ",
  ),
);

/** By name, each member of any interface. */
const MEMBERS = new Map();
for (const owner of [...Object.values(data.api), ...Object.values(data.javascript.builtins)]) {
  for (const [name, member] of Object.entries(owner)) MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), member]);
}

function memberLacking(node, called, browsers) {
  const name = node.property.name;
  const owner = GLOBALS[node.object.name];
  const own = /^[A-Z]/.test(node.object.name ?? "") && (owner?.[name] ?? owner?.[`${name}_static`]);
  if (own) return lacking(own, browsers);
  // A plain word that is only read is a field of ours. A browser's newer properties have longer names.
  if ((!called && !/[A-Z]/.test(name)) || OURS.has(name)) return undefined;
  const verdicts = (MEMBERS.get(name) ?? []).map((member) => lacking(member, browsers));
  return verdicts.every(Boolean) ? verdicts[0] : undefined;
}

export function scriptFindings(source, { browsers, ecmaVersion }) {
  const [found, imports, later] = [[], [], []];
  const options = { sourceType: "module", locations: true };
  try {
    // These browsers had import() before the standard did.
    parse(source.replace(/\bimport\(/g, "later("), { ...options, ecmaVersion });
  } catch (error) {
    found.push({ line: error.loc.line, what: `syntax newer than ES${ecmaVersion}` });
  }
  const note = (node, name, browser) => {
    const isTestedFor = source.includes(`"${name}" in `);
    if (browser && !isTestedFor) found.push({ line: node.loc.start.line, what: `${name} is not in ${browser}` });
  };
  const global = (node) => {
    const { name } = node.callee;
    const isOwn = new RegExp(`(function|const|let|class|import)[^=;(]*\\b${name}\\b|[(,] ?${name}[,)]`).test(source);
    if (!name || isOwn) return;
    note(node, name, lacking(GLOBALS[name]?.[name] ?? GLOBALS[name], browsers));
  };
  ancestor(parse(source, { ...options, ecmaVersion: "latest" }), {
    ImportDeclaration: (node) => imports.push(node.source.value),
    ExportNamedDeclaration: (node) => node.source && imports.push(node.source.value),
    ImportExpression: (node) => later.push(node.source.value),
    NewExpression: global,
    CallExpression: global,
    MemberExpression(node, parents) {
      if (node.computed) return;
      note(node, node.property.name, memberLacking(node, parents.at(-2).callee === node, browsers));
    },
    Literal(node) {
      const lookbehind = data.javascript.regular_expressions.lookbehind_assertion;
      if (/\(\?<[=!]/.test(node.regex?.pattern ?? "")) note(node, "lookbehind", lacking(lookbehind, browsers));
    },
  });
  return { found, imports, later };
}
