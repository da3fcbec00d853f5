// The library's face. A program that uses it as the manual shows keeps working in later releases.
// All else may change, and `docs/api-report.md` shows each change for review.
export type {
  BlobSource,
  Blobs,
  Diagnostic,
  DiagnosticCode,
  Entry,
  Folder,
  LevelData,
  MeshArrays,
  MeshData,
  NamedBytes,
  OutputFile,
  Picture,
  Pixels,
  Place,
  Reporter,
  Severity,
  TreeFile,
} from '@levelport/core';
export {
  describePlace,
  gameTitle,
  LevelportError,
  packCells,
  packMeshes,
  pictureOf,
  readCollider,
  readMesh,
} from '@levelport/core';
export type {
  Camera,
  ExportedFile,
  ExportedFiles,
  Exporter,
  ExportOptions,
  ExportResult,
  FormatName,
  GalleryLevel,
  Lighting,
  LookOptions,
  OwnTileset,
  Remap,
  RemappedLevel,
  ThumbnailOptions,
  TileTarget,
} from '@levelport/exporters';
export {
  BatchLayout,
  DEFAULT_FORMATS,
  excuseMismatches,
  exportFiles,
  exportLevel,
  pagesInBatch,
  remapLevel,
  renderGallery,
  renderThumbnail,
} from '@levelport/exporters';
export type {
  BuiltIn,
  FindOptions,
  FoundLevel,
  FoundSource,
  Importer,
  Input,
  LevelParts,
  LoadContext,
  LoadedLevel,
  LoadOptions,
  SearchContext,
  Source,
  SourceLevel,
} from '@levelport/importers';
export { explainEmptySource, findLevels, findSources } from '@levelport/importers';
export type { Edit, PatchedFiles, PatchOptions, PatchResult } from '@levelport/importers/patch';
export { PatchError, patchFiles, patchLevel } from '@levelport/importers/patch';
export type * from './packages/core/src/level/types.js';
export * from './packages/importers/src/games/types.js';
