/** The browser's side of the pages, bundled by the build. */
export const galleryScript: string;
export const galleryStyle: string;
export const viewerScript: string;
export const viewerStyle: string;
/** Holds three.js, so only spatial levels get it. */
export const spatialScript: string;
