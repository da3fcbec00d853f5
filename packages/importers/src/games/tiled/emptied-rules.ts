/** What is said of rules that Tiled has emptied. */
export const emptiedRules = (where: string): string =>
  `The rules of play on ${where} are empty, as Tiled leaves them when it saves without the project.`;

export const EMPTIED_RULES_HINT = 'Export again, and open the .tiled-project before the map.';
