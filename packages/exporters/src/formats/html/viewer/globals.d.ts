interface Window {
  /** Set by the two scripts that only the page of a level with surfaces loads. */
  levelportWorlds?: import('../page-data.js').Worlds;
  levelportWorldViews?(data: import('../page-data.js').PageData): import('./view.js').View[];
  /** Set by a program that shows the page from memory: the address of each file beside it. */
  levelportFiles?: Record<string, string>;
}
