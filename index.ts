// The library's face. Whatever is named here is kept for good, and `docs/api-report.md` records it.
export type {
  Blobs,
  Diagnostic,
  Entry,
  Folder,
  LevelData,
  MeshArrays,
  MeshData,
  OutputFile,
  Picture,
  Pixels,
  Place,
  Reporter,
  Severity,
  TreeFile,
} from '@levelport/core';
export {
  LevelportError,
  packCells,
  packMeshes,
  pictureOf,
  readCollider,
  readMesh,
} from '@levelport/core';
export type {
  Camera,
  Exporter,
  ExportOptions,
  ExportResult,
  FormatName,
  Lighting,
  LookOptions,
  OwnTileset,
  Remap,
  ThumbnailOptions,
  TileTarget,
} from '@levelport/exporters';
export { exportLevel, remapLevel, renderThumbnail } from '@levelport/exporters';
export type {
  FindOptions,
  FoundLevel,
  FoundSource,
  Importer,
  Input,
  LevelParts,
  LoadContext,
  LoadedLevel,
  SearchContext,
  Source,
  SourceLevel,
} from '@levelport/importers';
export { findLevels, findSources } from '@levelport/importers';
export type * from './packages/core/src/level/types.js';
