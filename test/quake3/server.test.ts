// The real server plays a patched map. It needs Debian's openarena-data, and the packages
// ioquake3-server and openarena-server unpacked into the folder that LEVELPORT_IOQ3 names.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '#test/support/folders.js';
import { checksumOf } from '../../packages/importers/src/games/quake3/patch/bots.js';
import { Plan, patch } from './edits.js';

const PACKS = '/usr/share/games/openarena/baseoa';
const LIBRARIES = join(process.env.LEVELPORT_IOQ3 ?? '/', 'usr/lib');
const SERVER = join(LIBRARIES, 'ioquake3/ioq3ded');
const GAME = join(LIBRARIES, 'openarena-server/baseoa/qagamex86_64.so');

const isHere = [PACKS, SERVER, GAME].every((path) => existsSync(path));

(isHere ? test : test.skip)(
  `ioq3ded lists the new item of a patched map and lets a bot in${isHere ? '' : ' (needs OpenArena and LEVELPORT_IOQ3)'}`,
  async () => {
    const plan = await Plan.of(PACKS, { id: 'oa_dm1' });
    const quad = plan.find('item_quad');
    const { x, y } = plan.find('weapon_rocketlauncher');
    Object.assign(
      plan.add('weapon_bfg', [0, 0], plan.storeyOf(plan.find('weapon_rocketlauncher'))),
      { x: x + 2, y },
    );
    plan.delete(quad);
    const { files, members, diagnostics } = await patch(PACKS, plan.files);
    expect(diagnostics).toEqual([]);

    const base = tempFolder({ 'baseoa/.keep': '' });
    for (const pack of readdirSync(PACKS).filter((name) => name.endsWith('.pk3')))
      symlinkSync(join(PACKS, pack), join(base, 'baseoa', pack));
    symlinkSync(GAME, join(base, 'baseoa/qagamex86_64.so'));
    const home = tempFolder({ [`baseoa/${files[0].path}`]: files[0].bytes });
    const command = `+set com_basegame baseoa +set fs_basepath BASE +set fs_homepath HOME +set dedicated 1
      +set net_enabled 0 +set sv_master1 "" +set sv_master2 "" +map oa_dm1 +sv_mapChecksum +wait 10
      +entitylist +addbot Sarge 5 +wait 20 +quit`;
    const args = command.split(/\s+/).map((word) => ({ BASE: base, HOME: home })[word] ?? word);
    const { stderr } = spawnSync(SERVER, args, { encoding: 'utf8', timeout: 60_000 });

    expect(stderr).toContain(`"sv_mapChecksum" is:"${checksumOf(members['maps/oa_dm1.bsp'])}`);
    expect(stderr).toMatch(/ET_ITEM +weapon_bfg/);
    expect(stderr).not.toMatch(/ET_ITEM +item_quad|weapon_bfg startsolid|out of date|ERROR:/);
    expect(stderr).toContain('AAS initialized.');
    expect(stderr).toMatch(/Sarge\S* entered the game/);
  },
  120_000,
);
