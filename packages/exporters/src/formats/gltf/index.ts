import { Document, Logger, VertexLayout, WebIO } from '@gltf-transform/core';
import {
  counted,
  kept,
  type Level,
  type LevelData,
  LevelportError,
  mapById,
  type Reporter,
  safeName,
} from '@levelport/core';
import type { Exporter, ExportOptions } from '../../exporter.js';
import { Materials } from './materials.js';
import { Models } from './models.js';
import { Primitives } from './primitives.js';
import { buildScene } from './scene.js';
import { skyFilesOf } from './sky-files.js';
import { Textures } from './textures.js';
import { UnlitMaterials } from './unlit.js';

const spatialAreas = ({ areas }: Level) => areas.filter((area) => area.kind === 'spatial');

function reportLosses(level: Level, report: Reporter): void {
  const { areas, materials } = level;
  const flatCount = areas.length - spatialAreas(level).length;
  if (flatCount > 0) {
    const message = `glTF has no place for ${counted(flatCount, 'flat area')}.`;
    report.warn('not-exported', message, {}, '--to tiled keeps flat areas.');
  }
  const blended = materials.filter(({ blend }) => blend === 'add' || blend === 'multiply');
  if (blended.length > 0) {
    const message = `glTF cannot add or multiply colours, so alpha blending stands in for ${counted(blended.length, 'material')}.`;
    report.info('not-exported', message, {}, "Each material's `extras.blend` says what it was.");
  }
}

/** A level's spatial areas as a GLB, with a scene for each. */
async function buildGlb(data: LevelData, options: ExportOptions, report: Reporter) {
  const { level, blobs } = data;
  const logger = new Logger(Logger.Verbosity.SILENT);
  const document = new Document().setLogger(logger);
  const textures = new Textures(document, blobs);
  const materials = new Materials(document, textures);
  const materialsById = mapById(level.materials);
  const skyFiles = skyFilesOf(spatialAreas(level));
  const root = document.getRoot();
  const shared = { blobs, materialsById, skyFiles, document, textures, materials, report };
  const { lighting = 'baked', colliders = false } = options;
  const modelsByScale = new Map<number, Models>();
  for (const area of spatialAreas(level)) {
    const workshop = {
      ...shared,
      primitives: new Primitives(document, area.metresPerUnit),
      colliderMeshes: new Map(),
    };
    const makeModels = () => new Models(level.models ?? [], { lighting, colliders }, workshop);
    const models = kept(modelsByScale, area.metresPerUnit, makeModels);
    await buildScene(area, { lighting, colliders }, models, workshop);
  }
  // A model's own materials are left over where all its instances are shaded.
  for (const material of root.listMaterials()) {
    const users = material.listParents().filter((parent) => parent !== root);
    if (users.every((user) => user.listParents().length === 0)) material.dispose();
  }
  const beside = [...skyFiles.values()].flat();
  for (const { key } of beside) textures.prepareFile(key);
  await textures.fill();

  const { id, title, author, source, properties, texts, attachments } = level;
  const scripts = level.scripts.map(({ syntaxTree: _, ...script }) => script);
  root.setDefaultScene(root.listScenes()[0]!).setExtras({
    id,
    title,
    author,
    source,
    properties,
    texts,
    ...(attachments.length > 0 && { attachments }),
    ...(scripts.length > 0 && { scripts }),
  });
  root.getAsset().generator = 'levelport';
  const io = new WebIO()
    .setLogger(logger)
    .setVertexLayout(VertexLayout.SEPARATE)
    .registerExtensions([UnlitMaterials]);
  return { glb: await io.writeBinary(document), beside, textures };
}

/** `<level id>.glb`, and beside it its attachments and the six images of each sky. */
export const exportGltf: Exporter = async function* (data, options, report) {
  if (spatialAreas(data.level).length === 0) {
    throw new LevelportError(
      'format-mismatch',
      'glTF holds 3D levels, and this level is flat.',
      {},
      'Use --to tiled, png or json for it.',
    );
  }
  reportLosses(data.level, report);
  const { glb, beside, textures } = await buildGlb(data, options, report);
  yield { path: safeName(`${data.level.id}.glb`), contents: glb };
  for (const { path, key } of beside) yield { path, contents: await textures.fileOf(key) };
  for (const path of new Set(data.level.attachments.map(({ file }) => file))) {
    yield { path, contents: await data.blobs.bytes(path) };
  }
};
