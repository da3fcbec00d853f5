import { reduceShader } from './reduce.js';
import { indexScript, parseShader } from './script.js';
import { tintOf, uvTransformOf } from './still.js';

/** A semicolon stands for a line break. */
const reduce = (body) => reduceShader('own/name', parseShader(`{ ${body.replaceAll(';', '\n')} }`));

test.each([
  ['{ map $lightmap } { map a; blendFunc filter }', 'opaque', 'a', 'lightmap'],
  ['{ map a; alphaFunc GE128; rgbGen vertex }', 'mask', 'a', 'vertex'],
  ['{ animMap 5 a b; blendFunc GL_SRC_ALPHA GL_ONE }', 'add', 'a', 'none'],
  ['{ clampMap a; blendFunc GL_ZERO GL_SRC_COLOR }', 'multiply', 'a', 'none'],
  ['{ clampMapY a }', 'opaque', 'a', 'none'],
  ['{ animMapOnce 5 a b }', 'opaque', 'a', 'none'],
  ['{ MAP a; BLENDFUNC Blend }', 'blend', 'a', 'none'],
  [
    '{ map a; tcGen environment } { map b; blendFunc add } { map c; blendFunc blend }',
    'opaque',
    'c',
    'none',
  ],
  ['{ map a; tcMod scroll 1 1 } { map b; blendFunc blend }', 'opaque', 'b', 'none'],
  ['{ map maps/m/lm_0000; tcGen lightmap } { map a; blendFunc filter }', 'opaque', 'a', 'lightmap'],
  ['implicitBlend -;', 'blend', 'own/name', 'lightmap'],
  ['{ map $whiteimage; rgbGen const ( 1 0 0 ) }', 'opaque', '$whiteimage', 'none'],
  ['skyParms - 512 -; { map a }', 'sky', undefined, 'none'],
  ['surfaceparm fog; fogParms ( 0 0 0 ) 100;', 'none', undefined, 'none'],
  ['{\rmap a\rtcMod scroll 1 1\rblendFunc add\r}', 'add', 'a', 'none'],
  ['{\rmap a // old Macs\rblendFunc add\r}', 'add', 'a', 'none'],
  ['{ map a // as in the game\rblendFunc add; }', 'opaque', 'a', 'none'],
  ['{ map a blendFunc GL_ONE GL_ONE depthWrite rgbGen vertex }', 'add', 'a', 'vertex'],
  ['{ map a//note; blendFunc add/* note */; }', 'add', 'a', 'none'],
  ['nopicmip surfaceparm trans surfaceparm sky', 'sky', undefined, 'none'],
  ['{ mapComp a; mapNoComp b; }', 'opaque', 'a', 'none'],
  ['{ map16 a; map32 b; }', 'opaque', 'b', 'none'],
  ['{ animMapNoComp 5 a b; }', 'opaque', 'a', 'none'],
  ['{ lightmap lm/one; } { map a; blendFunc filter }', 'opaque', 'a', 'lightmap'],
  ['normalMap n; diffuseMap a; glowMap g;', 'opaque', 'a', 'lightmap'],
  ['{ normalMap n; diffuseMap a; blend blend; }', 'blend', 'a', 'lightmap'],
  ['{ stage normalMap; map n; } { stage diffuseMap; map a; }', 'opaque', 'a', 'lightmap'],
  ['{ material a n }', 'opaque', 'a', 'lightmap'],
])('%s', (body, mode, image, lighting) => {
  const reduced = reduce(body);
  expect([reduced.mode, reduced.base?.image, reduced.lighting]).toEqual([mode, image, lighting]);
});

test('a still picture takes the scale at time 0, and the mean of a wave', () => {
  const { base } = reduce(
    '{ map a; tcMod scale 2 3; tcMod scroll 5 5; rgbGen wave square 0.5 0.5 0 2 }',
  );
  expect(uvTransformOf(base)).toEqual([2, 0, 0, 0, 3, 0]);
  expect(tintOf(base)).toEqual([0.5, 0.5, 0.5, 1]);
});

test('the first definition in a script counts, and unbalanced braces are a fault', () => {
  expect([...indexScript('A.tga { x } a { y }').bodies]).toEqual([['a', { start: 6, end: 11 }]]);
  expect(indexScript('a { } b { {  }').faultOffset).toBe(8);
});

test('a script ends at its first NUL', () => {
  expect(indexScript('a { }\0b { } }')).toEqual(indexScript('a { }'));
});
