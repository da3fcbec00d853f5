import { extensionOf, type TreeFile } from '@levelport/core';

const EXTENSIONS = new Set(
  `.png .jpg .jpeg .gif .tga .pcx .bmp .dds .webp .psd .svg .ico .wav .ogg .mp3 .flac .opus .mid
   .avi .mp4 .roq .bik .txt .md .rtf .pdf .doc .htm .html .css .js .py .cfg .ini .str .mes .tab
   .shader .arena .aas .md3 .skin .mtl .dml .glb .dll .ttf
   .3ds .ase .blend .blend1 .fbx .lwo .obj .xcf .map .e .mjo .cal .mi .mc .nut .dpf .ska .skm .mdf .dlg
   .tsx .tsj .tx .tj .tiled-project .tiled-session`.split(/\s+/),
);

/**
 * Pictures, models, sounds and texts make up most of a download, and looking into each would mean unpacking
 * it. A search passes them by on their name alone; a file that the user names is always read.
 */
export function isBystander(file: TreeFile): boolean {
  return EXTENSIONS.has(extensionOf(file.name));
}
