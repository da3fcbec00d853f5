import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Reporter } from '@levelport/core';
import { findLevels } from '@levelport/importers';
import {
  buildHfs,
  buildIso,
  inDiskCopy,
  inDmg,
  inPartitions,
  inRawSectors,
} from '#test/builders/archives/discs.js';
import { buildHfsPlus } from '#test/builders/archives/hfs-plus.js';
import { buildStuffIt5 } from '#test/builders/archives/stuffit.js';
import { buildTar } from '#test/builders/archives/tar.js';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import { smallWorld } from '#test/builders/monkey-shines/world.js';
import { buildBinHex, buildMacBinary } from '#test/builders/monkey-shines/wrappers.js';
import { tempFolder } from '#test/support/folders.js';
import { dataPath, describeWith } from '#test/support/outside.js';
import { open, prose, unpackAll } from './support.js';

const digest = (bytes = '') => createHash('sha1').update(bytes).digest('hex');
const describeFile = (codes, data, fork) => `${codes} ${digest(data)} ${digest(fork)}`;

async function filesOn(image, name = 'disk') {
  const report = new Reporter();
  const files = [];
  for (const [path, file] of (await open(image, name, report)).walk()) {
    const { type = '', creator = '', fork } = file.mac ?? {};
    files.push([path, describeFile(type + creator, await file.read(), await fork?.read())]);
  }
  expect(report.diagnostics).toEqual([]);
  expect(new Map(files).size).toBe(files.length);
  return Object.fromEntries(files);
}

async function levelsIn(name, bytes) {
  const paths = [];
  for await (const { source } of findLevels({ name, bytes })) paths.push(source.path);
  return paths;
}

const [data, fork] = [Buffer.from(prose(5000)), Buffer.from(prose(4000, 2))];
const world = buildFork(smallWorld());

describe('built images', () => {
  const volume = buildHfs([
    { name: 'A/B', id: 16 },
    { name: 'Notes', parent: 16, data, fork, pieces: 8 },
  ]);
  const notes = describeFile('TEXTttxt', data, fork);

  test.each([
    ['bare', volume],
    ['in Disk Copy 4.2', inDiskCopy(volume)],
    ['in a partition', inPartitions([volume])],
    ['in MacBinary', buildMacBinary({ data: inDiskCopy(volume) })],
  ])('HFS %s', async (_, image) => {
    expect(await filesOn(image)).toEqual({ 'A:B/Notes': notes });
  });

  test('a range crosses extents, and each of several partitions is a folder', async () => {
    const folder = await open(inPartitions([volume, volume]));
    const range = await folder.file('2 Disk/A:B/Notes').readRange(1000, 3000);
    expect(data.subarray(1000, 4000).equals(range)).toBe(true);
  });

  test('ISO 9660 in raw sectors', async () => {
    const image = inRawSectors(buildIso([{ name: 'NOTES.', data, fork }]));
    expect(await filesOn(image, 'cd.bin')).toEqual({ NOTES: notes });
  });

  test("a hybrid gives a copy once, and keeps what is the ISO side's own", async () => {
    const image = buildIso([
      { name: 'COPY.DAT', data },
      { name: 'README', data: 'PC' },
    ]);
    image.set(
      buildHfs([
        { name: 'Original', data },
        { name: 'ReadMe', data: 'OS' },
      ]),
    );
    expect(await unpackAll(await open(image))).toEqual({
      Original: `${data}`,
      ReadMe: 'OS',
      'README (ISO)': 'PC',
    });
  });

  test('a world is found in StuffIt in BinHex on a disc in a tarball', async () => {
    const hqx = buildBinHex({ data: buildStuffIt5([{ name: 'Cave', fork: world, method: 13 }]) });
    const tar = buildTar([{ name: 'cd.iso', data: buildIso([{ name: 'A.HQX', data: hqx }]) }]);
    expect(await levelsIn('a.tgz', gzipSync(tar))).toEqual(['a.tgz/cd.iso/A.HQX/Cave']);
  });

  test('a world is found on HFS in a dmg', async () => {
    const image = inDmg(buildHfs([{ name: 'Cave', fork: world }]));
    expect(await levelsIn('a.dmg', image)).toEqual(['a.dmg/0.hfs/Cave']);
  });

  test('on a large disc, a world is still found in a wrapper of no known kind', async () => {
    const disc = buildIso([{ name: 'CAVE', data: Buffer.concat([Buffer.alloc(300, 7), world]) }]);
    expect(await levelsIn('a.iso', Buffer.concat([disc], 2 ** 26))).toEqual(['a.iso/CAVE']);
  });

  const patched = (at, number) => {
    const image = Buffer.from(volume);
    image.writeUInt32BE(number, at);
    return image;
  };
  const circle = [
    { name: 'A', id: 16, parent: 17 },
    { name: 'B', id: 17, parent: 16 },
  ];
  test.each([
    ['leaves in a loop', patched(2048 + 1024, 1), 'damaged', /loop/],
    ['folders in a loop', buildHfs([...circle, { name: 'C', parent: 16 }]), 'damaged', /loop/],
    ['a directory in itself', buildIso([{ name: 'A', block: 18 }]), 'damaged', /loop/],
    ['a vast catalogue', patched(1024 + 146, 2 ** 31), 'limit-exceeded', /limit/],
    ['a cut-off catalogue', volume.subarray(0, 2560), 'cut-off', /Expected/],
  ])('refuses %s', async (_, image, code, message) => {
    await expect(open(image)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });

  test('a file with too few extents costs only itself', async () => {
    const image = buildHfs([
      { name: 'A', data },
      { name: 'B', data: 'sound' },
    ]);
    image.writeUInt32BE(99_999, 2048 + 512 + 14 + 8 + 26);
    const report = new Reporter();
    expect(await unpackAll(await open(image, 'disk', report))).toEqual({ B: 'sound' });
    expect(report.diagnostics).toMatchObject([{ code: 'damaged', severity: 'error' }]);
  });
});

/** hfsutils keeps its current volume in the home folder. */
const runIn =
  (cwd) =>
  (program, ...args) =>
    execFileSync(program, args, {
      cwd,
      env: { ...process.env, HOME: cwd },
      stdio: 'pipe',
      maxBuffer: 2 ** 24,
    });

function filesByHfsutils(image) {
  const folder = tempFolder();
  const run = runIn(folder);
  copyFileSync(image, join(folder, 'image'));
  run('hmount', 'image');
  const files = {};
  const enter = (above) => {
    for (const line of `${run('hls', '-1aFN', `:${above}`)}`.split('\n').filter(Boolean)) {
      const path = above + line.replace(/\*$/, '');
      if (path.endsWith(':')) enter(path);
      else {
        const bytes = run('hcopy', '-m', `:${path}`, '-');
        const [dataBytes, forkBytes] = [bytes.readUInt32BE(83), bytes.readUInt32BE(87)];
        const [data, fork] = [
          bytes.subarray(128),
          bytes.subarray(128 + ((dataBytes + 127) & ~127)),
        ];
        const forks = [data.subarray(0, dataBytes), fork.subarray(0, forkBytes)];
        files[path.replaceAll(':', '/')] = describeFile(bytes.toString('latin1', 65, 73), ...forks);
      }
    }
  };
  enter('');
  return files;
}

describeWith({ data: 'mac-archives', programs: ['hmount'] }, 'the made images', () => {
  const folder = dataPath('mac-archives', 'made');

  test.each(['floppy.dsk', 'hybrid.iso', 'part.iso'])('%s is as hfsutils has it', async (name) => {
    const path = join(folder, name);
    expect(await filesOn(readFileSync(path))).toEqual(filesByHfsutils(path));
  });

  test.each(readdirSync(folder))('%s has its world once', async (name) => {
    expect(await levelsIn(name, readFileSync(join(folder, name)))).toHaveLength(1);
  });
});

describeWith({ programs: ['hformat', 'genisoimage'] }, 'images from other makers', () => {
  test('forks that are scattered over a full floppy are as hfsutils has them', async () => {
    const folder = tempFolder({
      disk: Buffer.alloc(800 * 1024),
      filler: Buffer.alloc(680 * 1024),
      ...Object.fromEntries(
        Array.from({ length: 30 }, (_, at) => [`gap${at}`, prose(2000, at + 1)]),
      ),
      big: buildMacBinary({
        data: Buffer.from(prose(30_000)),
        fork: Buffer.from(prose(20_000, 2)),
      }),
    });
    const run = runIn(folder);
    run('hformat', 'disk');
    run('hmkdir', 'Folder');
    run('hcopy', '-r', 'filler', ...readdirSync(folder).filter((name) => /^gap/.test(name)), ':');
    run('hdel', 'gap*[02468]');
    run('hcopy', '-m', 'big', ':Folder:');
    const disk = readFileSync(join(folder, 'disk'));
    const overflowTree = 512 * (disk.readUInt16BE(1024 + 28) + disk.readUInt16BE(1024 + 134));
    expect(disk.readUInt32BE(overflowTree + 20)).toBeGreaterThan(1);
    expect(await filesOn(disk)).toEqual(filesByHfsutils(join(folder, 'disk')));
  });

  const master = (files, ...flags) => runIn(tempFolder(files))('genisoimage', ...flags, '.');
  const LONG = 'Höhlen und mehr/A long name.dat';

  test.each([['-J'], ['-R'], ['-J', '-R']])('long names with %s', async (...flags) => {
    expect(
      await unpackAll(await open(master({ [LONG]: 'x' }, '-input-charset', 'utf-8', ...flags))),
    ).toEqual({ [LONG]: 'x' });
  });

  test('Rock Ridge with a link, a deep folder and a name that is continued', async () => {
    const deep = `${'a/'.repeat(10)}${'n'.repeat(240)}`;
    const folder = tempFolder({ [deep]: 'x', 'b/file': 'y' });
    symlinkSync('../b/file', join(folder, 'a/link'));
    const image = runIn(folder)('genisoimage', '-R', '.');
    expect(await unpackAll(await open(image))).toEqual({
      [deep]: 'x',
      'a/link': 'y',
      'b/file': 'y',
    });
  });

  test.each(['-apple -R', '-apple -XA -J', '-apple -XA', '-hfs -J', '-hfs -part -R'])(
    'a Mac file is there once, and whole, with %s',
    async (flags) => {
      const image = master({ w: buildMacBinary({ data, fork }) }, '--macbin', ...flags.split(' '));
      const files = Object.entries(await filesOn(image)).filter(([path]) => !/^Desktop/.test(path));
      expect(files.map(([, file]) => file)).toEqual([describeFile('????????', data, fork)]);
    },
  );
});

test('a bare HFS+ volume keeps a fork', async () => {
  const folder = await open(buildHfsPlus('Cave', Buffer.from('fork')), 'a.img');
  expect(Buffer.from(await folder.file('Cave').mac.fork.read()).toString()).toBe('fork');
});

test('an error names the file that a cut has cost', async () => {
  const image = buildIso([{ name: 'CAVE', data: prose(9000) }]);
  const folder = await open(image.subarray(0, -4096), 'a.iso');
  await expect(folder.file('CAVE').read()).rejects.toMatchObject({
    code: 'cut-off',
    place: { structure: 'member CAVE' },
  });
});

describeWith({ programs: ['xorriso'] }, 'HFS+', () => {
  test('a hybrid keeps a name that is too long for HFS', async () => {
    const name = 'a_rather_long_name_of_a_texture_pack.pk3';
    const cwd = tempFolder({ [`in/${name}`]: data });
    const image = runIn(cwd)('genisoimage', '-quiet', '-hfs', '-J', '-R', 'in');
    expect(Object.keys(await filesOn(image, 'a.iso'))).toContain(name);
  });

  test('files packed with zisofs are refused by name', async () => {
    const cwd = tempFolder({ 'in/text': prose(50_000) });
    const packing = ['-map', 'in', '/', '-set_filter_r', '--zisofs', '/', '--'];
    runIn(cwd)('xorriso', '-report_about', 'SORRY', '-outdev', 'z.iso', ...packing);
    await expect(open(readFileSync(join(cwd, 'z.iso')), 'z.iso')).rejects.toThrow('zisofs');
  });

  test('a hybrid has each file once, with its fork', async () => {
    const cwd = tempFolder({ 'in/Both': data, 'in/Other': 'other' });
    const image = runIn(cwd)('xorriso', '-as', 'mkisofs', '-hfsplus', 'in');
    // xorriso writes no forks, so the file's record is given its data as its fork too.
    const key = Buffer.from('\0\0\0\x02\0\x04\0B\0o\0t\0h\0\x02', 'latin1');
    const record = image.indexOf(key) + key.length - 2;
    image.copy(image, record + 168, record + 88, record + 168);
    expect(await filesOn(image, 'a.iso')).toEqual({
      Both: describeFile('', data, data),
      Other: describeFile('', 'other'),
    });
  });
});
