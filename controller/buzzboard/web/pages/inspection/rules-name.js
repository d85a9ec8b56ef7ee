/** "Tournament rules", but not "House rules rules". @param {string} name a ruleset's */
export function rulesCalled(name) {
  return /\brules$/i.test(name) ? name : `${name} rules`;
}
