import { counted } from '@levelport/core';
import type { Exporter, ExportOptions } from '../../exporter.js';
import { shareClasses } from './classes.js';
import { controlsNode } from './controls.js';
import { metadataOf } from './entities.js';
import { fileName, LevelFolder } from './level-folder.js';
import type { SceneNode } from './text/documents.js';
import { projectFile, type World } from './world.js';

async function buildWorld(folder: LevelFolder, { pages }: ExportOptions): Promise<World> {
  const { areas } = folder.data.level;
  const flat = areas.filter((area) => area.kind === 'flat');
  const spatial = areas.filter((area) => area.kind === 'spatial');
  if (spatial.length === 0) {
    return (await import('./flat/index.js')).buildFlat(folder, flat, pages?.levels);
  }
  if (flat.length > 0) {
    const message = `A Godot scene is 2D or 3D, so ${counted(flat.length, 'flat area')} had to be left out.`;
    folder.report.warn('not-exported', message);
  }
  return (await import('./spatial/index.js')).buildSpatial(folder, spatial);
}

/**
 * A Godot project. All but `project.godot` lies in one folder, as Godot would ignore a folder with
 * that file in it when it is dropped into another project.
 */
export const exportGodot: Exporter = async function* (data, options, report) {
  const { level } = data;
  const folder = new LevelFolder(data, report);
  const { type, areas, player, start, settings } = await buildWorld(folder, options);
  const root: SceneNode = { name: level.title, type, fields: metadataOf(level), children: areas };
  shareClasses(root, folder);
  player.children = [...(player.children ?? []), controlsNode(folder)];
  const main = folder.scene('main', {
    name: 'Main',
    type,
    children: [
      { name: 'Level', type: folder.scene('level', root) },
      { name: player.name, type: folder.scene('player', player), fields: start },
      {
        name: 'Display',
        type: 'CanvasLayer',
        groups: ['display'],
        fields: { script: folder.script('display') },
        children: [
          {
            name: 'Text',
            type: 'Label',
            fields: {
              anchor_right: 1,
              anchor_bottom: 1,
              autowrap_mode: 3,
              clip_text: true,
              offset_left: 6,
              offset_top: 2,
              'theme_override_constants/outline_size': 6,
            },
          },
        ],
      },
    ],
  });

  const home = fileName(level.id);
  yield {
    path: 'project.godot',
    contents: projectFile(level.title, `${home}/${main.path}`, settings),
  };
  for await (const { path, contents } of folder.files())
    yield { path: `${home}/${path}`, contents };
};
