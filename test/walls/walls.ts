const packageOf = (path) => /^packages\/([^/]+)\//.exec(path)?.[1];
const isInRepository = (path) => /^(packages\/|test\/|scripts\/|bench\/|\w+\.ts$)/.test(path);
const mayUseNode = (path) => /^packages\/(cli\/|core\/src\/(node\/|host\/node))/.test(path);

/** A package condition leads to both. */
const isBrowserTwin = (path, other) =>
  path !== other && path === other.replace('host/node', 'host/browser');

const PACKAGES_IN_REACH = {
  core: ['core'],
  importers: ['core', 'importers'],
  exporters: ['core', 'exporters'],
};

/** Nothing enters a folder below `parent` from outside, but the lists that name them all. */
function foldersStandAlone(parent, lists) {
  const folderOf = (path) => new RegExp(`^${parent}/([^/]+)/`).exec(path)?.[1];
  return (file, use) => folderOf(use) && folderOf(use) !== folderOf(file) && !lists.includes(file);
}

/** Each tells whether a file's use of another file, a package or a global breaks it. */
const WALLS = {
  'Core stands alone, and importers and exporters meet only in it': (file, use) =>
    isInRepository(use) && PACKAGES_IN_REACH[packageOf(file)]?.includes(packageOf(use)) === false,
  'The library knows nothing of the command': (file, use) =>
    packageOf(use) === 'cli' && packageOf(file) !== 'cli',
  'The page uses only the public library, and nothing uses the page': (file, use) =>
    packageOf(file) === 'web'
      ? isInRepository(use) && packageOf(use) !== 'web' && use !== 'index.ts'
      : packageOf(use) === 'web',
  'A game stands alone': foldersStandAlone('packages/importers/src/games', [
    'packages/importers/src/importers.ts',
    'packages/importers/src/games/types.ts',
  ]),
  'A format stands alone': foldersStandAlone('packages/exporters/src/formats', [
    'packages/exporters/src/formats/index.ts',
  ]),
  'Only the command prints or exits': (file, use) =>
    /^(console|process\.(stdout|stderr|exit|abort|emitWarning))$/.test(use) &&
    packageOf(file) !== 'cli',
  'Node stays behind the host': (file, use, used) =>
    !mayUseNode(file) &&
    (/^(node:.*|sharp|Buffer|process|require)$/.test(use) ||
      (mayUseNode(use) && !used.some((other) => isBrowserTwin(other, use)))),
};

/** @param uses For each file, what it uses. */
export const breachesOf = (uses) =>
  [...uses].flatMap(([file, used]) =>
    Object.entries(WALLS).flatMap(([wall, breaks]) =>
      used.filter((use) => breaks(file, use, used)).map((use) => `${wall}: ${file} uses ${use}`),
    ),
  );

export function circlesOf(uses) {
  const circles = [];
  const done = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) {
      for (const use of uses.get(file) ?? []) visit(use, [...trail, file]);
      done.add(file);
    }
  }
  for (const file of uses.keys()) visit(file, []);
  return circles;
}
