import { gzipSync } from 'node:zlib';
import {
  buildHfs,
  buildIso,
  inDiskCopy,
  inDmg,
  inPartitions,
} from '#test/builders/archives/discs.js';
import { buildHfsPlus } from '#test/builders/archives/hfs-plus.js';
import { buildRar } from '#test/builders/archives/rar.js';
import { packWith7Zip } from '#test/builders/archives/seven-zip.js';
import { buildTar, inZstandard } from '#test/builders/archives/tar.js';
import { buildFork } from '#test/builders/monkey-shines/fork.js';
import { smallWorld } from '#test/builders/monkey-shines/world.js';

export default async () => {
  const fork = buildFork(smallWorld());
  const volume = buildHfs([
    { name: 'Worlds', id: 16 },
    { name: 'Cave', parent: 16, fork, pieces: 5 },
  ]);
  const iso = buildIso([{ name: 'CAVE', data: 'Notes', fork }]);
  const hybrid = Buffer.from(iso);
  hybrid.set(buildHfs([{ name: 'Notes', data: 'Notes' }]));
  const tar = buildTar([
    { name: 'pax', kind: 'x', data: '18 path=Cave.rsrc\n' },
    { name: 'Cave', data: fork },
    { name: 'Link.txt', kind: '2', target: 'Cave.rsrc' },
  ]);
  const behindProgram = (archive) => Buffer.concat([Buffer.from('MZ'), archive]);
  return {
    'HFS in Disk Copy': { 'a.img': inDiskCopy(volume) },
    'HFS in a partition': { 'a.hda': inPartitions([volume]) },
    'HFS in a dmg': { 'a.dmg': inDmg(volume) },
    'HFS+': { 'a.img': buildHfsPlus('Cave', fork) },
    'hybrid disc': { 'a.iso': hybrid },
    tar: { 'a.tar': tar },
    'tar in gzip': { 'a.tgz': gzipSync(tar) },
    'tar in xz': { 'a.txz': await packWith7Zip({ 'a.tar': tar }, '-txz', '-mx1') },
    'tar in bzip2': { 'a.tbz': await packWith7Zip({ 'a.tar': tar }, '-tbzip2', '-mx1') },
    'tar in Zstandard': { 'a.tzst': inZstandard(tar) },
    '7z behind a program': {
      'a.exe': behindProgram(await packWith7Zip({ 'Cave.rsrc': fork }, '-t7z', '-mx1', '-mhc=off')),
    },
    'rar behind a program': { 'a.exe': behindProgram(buildRar({ 'Cave.rsrc': fork })) },
  };
};
