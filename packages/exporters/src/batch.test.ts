import { BatchLayout, pagesInBatch } from './batch.js';

test('levels that want one folder are numbered, and none takes the gallery or the ledger', () => {
  const layout = new BatchLayout();
  const wanted = [
    ['pack', 'dm1'],
    ['Pack', 'DM1'],
    ['index.html', 'index.html'],
    ['.levelport', 'a'],
  ];
  expect(wanted.map(([source, id]) => layout.place(source, id))).toEqual([
    'pack/dm1',
    'Pack/DM1-2',
    'index.html-2',
    '_levelport/a',
  ]);
});

test('an export links to the gallery, and to the same format of its siblings', () => {
  const siblings = { a: 'mods/a', b: 'mods/b', mods: 'mods' };
  expect(pagesInBatch('mods/a', 'html', siblings)).toEqual({
    gallery: '../../../index.html',
    levels: { a: 'index.html', b: '../../b/html/index.html', mods: '../../html/index.html' },
  });
  expect(pagesInBatch('mods/a', 'godot', siblings).levels.b).toBe('../../b/godot');
  expect(pagesInBatch('mods/a', 'json', siblings)).toBeUndefined();
});
