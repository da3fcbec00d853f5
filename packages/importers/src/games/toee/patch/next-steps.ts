import { counted, listSome } from '@levelport/core';
import type { MapAddress } from '../load-map.js';
import { isNamed, moduleName } from '../search/load-order.js';
import type { Consequence, Draft } from './draft.js';

const STALE: Record<Consequence, string[]> = {
  ground: [
    'A new sector is open ground wherever you did not block it, and has no painted art of its own.',
  ],
  blocking: [
    'Clearances are stale: where there is a clearance.bin, TemplePlus finds paths by it and not by the tiles. In its Dungeon Master panel, use Generate Clearances with Persist ticked.',
    'Path nodes are stale, as their links ignore new walls. In the same panel, use Recalc All Neighbours and then Save Nodes.',
    'The painted ground and the fog hints (.svb) do not follow walls.',
  ],
  mobs: [
    "Without TemplePlus the game takes mobs from its map cache: delete the files with scrambled names that lie directly in the module's maps folder.",
  ],
  creature: [
    'An NPC that is listed in rules/daynight.nxd is still sent to the places given there.',
  ],
  exit: [
    'Where a party arrives, in rules/jumppoint.tab, does not follow an exit. Move that jump point too.',
  ],
  shop: [
    "A copied merchant shares its model's stock, which is in the container that npc_substitute_inventory names.",
  ],
};

/** The name of the module that a map belongs to, where its surroundings tell. */
function moduleOf({ module }: MapAddress): string {
  const entries = module.layers.map((layer) => (layer.parent ? layer : (layer.archive ?? layer)));
  const [own] = entries;
  return own && (own.kind === 'file' || isNamed(own.parent, 'modules')) ? moduleName(own) : 'NAME';
}

export function nextSteps(address: MapAddress, { folder, consequences, removed }: Draft): string[] {
  const name = moduleOf(address);
  const target = folder ? `modules/${name}/, with their folders` : `modules/${name}/maps/FOLDER/`;
  const which = name === 'NAME' ? " NAME is your module's, and ToEE for the game's own." : '';
  const loose = removed.filter(({ archive }) => !archive).map((file) => file.name);
  return [
    `Copy the patched files into the game's ${target}.${which} Leave the archives alone, and keep a copy of any file that you replace.`,
    ...(removed.length > 0
      ? [
          `A file cannot remove another, so ${counted(removed.length, 'deleted mob')} ${removed.length === 1 ? 'is' : 'are'} written as destroyed and off.${loose.length > 0 ? ` Unless an archive has them too, it is surer to delete these from ${folder}: ${listSome(loose, Infinity)}.` : ''}`,
        ]
      : []),
    'Saved games are stale: they keep their own state of a map that was visited. Start a new game, or load one from before the first visit.',
    ...Object.entries(STALE).flatMap(([cause, steps]) =>
      consequences.has(cause as Consequence) ? steps : [],
    ),
  ];
}
