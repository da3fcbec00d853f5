import { appendTo } from '@levelport/core';
import { foldPath } from '../text/spelling.js';
import { parseNumber, Tokens } from '../text/tokens.js';

/** One pass of a shader. Keywords and their arguments are in lower case. */
export interface Stage {
  /** A path, `$lightmap` or `$whiteimage`. Of an animation, its first frame. */
  image?: string;
  clamp: boolean;
  /** `out = new * source + old * destination`, with OpenGL's names less their `GL_`. */
  blend: readonly [source: string, destination: string];
  alphaFunc?: string;
  rgbGen: string[];
  alphaGen: string[];
  tcGen: string[];
  tcMods: string[][];
  detail: boolean;
}

export interface Shader {
  /** The arguments of each directive outside the stages, as often as it occurs. */
  directives: Map<string, string[][]>;
  stages: Stage[];
}

/** Where each name of a script is first defined. Bodies are parsed only when a map uses them. */
export interface ScriptIndex {
  bodies: Map<string, { start: number; end: number }>;
  /** Where the braces first stop making sense, for which most engines drop the whole file. */
  faultOffset?: number;
}

/** The engine refuses a shader with more than 8; its descendants allow a few more. */
const MOST_STAGES = 16;

const BLEND_SHORTHANDS = new Map<string, Stage['blend']>([
  ['add', ['one', 'one']],
  ['filter', ['dst_color', 'zero']],
  ['blend', ['src_alpha', 'one_minus_src_alpha']],
]);

/** Any form of `map`. Wolfenstein has one for each setting of the graphics card. */
const IMAGE_KEYWORD =
  /^(clamp|anim|clampanim|oneshotanim|animclamp)?map(comp|nocomp|16|32|x|y|once)?$/;
/** Warsow's and Dæmon's images, which are lit by the lightmap with no stage to say so. */
const LIT_IMAGE_KEYWORD = /^(material|diffusemap)$/;

/** As in the game, these take the rest of their line. */
const TAKES_LINE = /^(qer|q3map|#|tcmod$|\w*anim\w*map)/;
const TAKES_NOTHING =
  /^(detail|depthwrite|glow|polygonoffset|portal|entitymergable|allowcompress|no\w+)$/;
const OTHER_KEYWORDS = new Set(
  `alphafunc alphagen blendfunc cull deformvertexes detail fogparms glowmap implicitblend implicitmap
  implicitmask lightmap polygonoffset rgbgen skyparms surfaceparm tcgen texgen`.split(/\s+/),
);

const isKeyword = (word: string) =>
  OTHER_KEYWORDS.has(word) ||
  [IMAGE_KEYWORD, LIT_IMAGE_KEYWORD, TAKES_LINE].some((pattern) => pattern.test(word));

/** The form in which shader names are compared. */
export const shaderKey = (name: string) => foldPath(name).replace(/\.[^./]*$/, '');

/** Passes over a block whose opening brace was just read. False if it is never closed. */
function skipBlock(tokens: Tokens): boolean {
  for (let depth = 1; depth > 0; ) {
    const token = tokens.nextThatMayBeBrace();
    if (token === undefined) return false;
    if (token === '{') depth++;
    else if (token === '}') depth--;
  }
  return true;
}

/** Reads on after a fault, from the next name that has a block. */
export function indexScript(text: string, hashComments = false): ScriptIndex {
  const index: ScriptIndex = { bodies: new Map() };
  // The game holds a script as a C string.
  const tokens = new Tokens(text.split('\0', 1)[0]!);
  let name: string | undefined;
  for (let token = tokens.next(); token !== undefined; token = tokens.next()) {
    const { start } = tokens;
    if (hashComments && token.startsWith('#')) {
      tokens.skipLine();
    } else if (token !== '{') {
      if (name !== undefined) index.faultOffset ??= start;
      name = token;
    } else {
      if (!skipBlock(tokens) || name === undefined) index.faultOffset ??= start;
      const key = shaderKey(name ?? '');
      if (key && !index.bodies.has(key)) index.bodies.set(key, { start, end: tokens.offset });
      name = undefined;
    }
  }
  if (name !== undefined) index.faultOffset ??= tokens.start;
  return index;
}

/** Up to the end of the line, a brace or the next keyword, since several may share a line. */
function readArguments(keyword: string, tokens: Tokens): string[] {
  const words: string[] = [];
  if (TAKES_NOTHING.test(keyword)) return words;
  const takesLine = TAKES_LINE.test(keyword);
  for (let word = tokens.nextOnLine(); word !== undefined; word = tokens.nextOnLine()) {
    const isNext = !takesLine && words.length > 0 && isKeyword(word.toLowerCase());
    if (isNext || word === '{' || word === '}') {
      tokens.offset = tokens.start;
      break;
    }
    words.push(word);
  }
  return words;
}

function parseBlend([first = '', second]: string[]): Stage['blend'] {
  const factor = (word = 'one') => word.replace(/^gl_/, '');
  return BLEND_SHORTHANDS.get(first) ?? [factor(first), factor(second)];
}

export function plainStage(image?: string): Stage {
  const blend = ['one', 'zero'] as const;
  return {
    image,
    clamp: false,
    blend,
    rgbGen: [],
    alphaGen: [],
    tcGen: [],
    tcMods: [],
    detail: false,
  };
}

const imageName = (written?: string) =>
  /^[$*]/.test(written ?? '') ? written?.toLowerCase() : written;

/** Multiplies what is drawn so far by the surface's lightmap. */
export const LIGHT_STAGE: Stage = { ...plainStage('$lightmap'), blend: parseBlend(['filter']) };

type Statement = [keyword: string, written: string[]];

/** One block of a shader, and the further stages that its shorthands stand for. */
function stagesOf(statements: readonly Statement[]): Stage[] {
  const stage = plainStage();
  const glows: Stage[] = [];
  let kind: string | undefined;
  for (const [keyword, written] of statements) {
    const args = written.flatMap((text) => text.toLowerCase().replace(/[(),]/g, '') || []);
    if (IMAGE_KEYWORD.test(keyword)) {
      const isForWeakCards = /(nocomp|16)$/.test(keyword);
      if (stage.image && isForWeakCards) continue;
      stage.image = imageName(written[keyword.includes('anim') ? 1 : 0]);
      stage.clamp = keyword.includes('clamp');
    } else if (LIT_IMAGE_KEYWORD.test(keyword)) {
      stage.image = imageName(written[0]);
      kind = 'diffusemap';
    } else if (keyword === 'lightmap') {
      stage.image = imageName(written[0]) ?? '$lightmap';
      stage.tcGen = ['lightmap'];
    } else if (keyword === 'glowmap') {
      glows.push({ ...plainStage(written[0]), blend: parseBlend(['add']), tcMods: stage.tcMods });
    } else if (keyword === 'stage' || (keyword === 'blend' && args[0]?.endsWith('map'))) {
      kind = args[0];
    } else if (keyword === 'blendfunc' || keyword === 'blend') stage.blend = parseBlend(args);
    else if (keyword === 'alphafunc') stage.alphaFunc = args[0];
    else if (keyword === 'rgbgen') stage.rgbGen = args;
    else if (keyword === 'alphagen') stage.alphaGen = args;
    else if (keyword === 'tcgen' || keyword === 'texgen') stage.tcGen = args;
    else if (keyword === 'tcmod') stage.tcMods.push(args);
    else if (keyword === 'detail') stage.detail = true;
  }
  if (kind === 'diffusemap') return [stage, LIGHT_STAGE, ...glows];
  if (kind === 'glowmap') return [{ ...stage, blend: parseBlend(['add']) }];
  // Dæmon's other kinds of stage hold bumps, gloss and the like, and no colour.
  if (kind && kind !== 'colormap') return [];
  return stage.image === undefined && glows.length > 0 ? glows : [stage, ...glows];
}

/** Up to the closing brace of the block in hand. */
function* statementsOf(tokens: Tokens): Generator<Statement> {
  for (let word = tokens.next(); word !== undefined && word !== '}'; word = tokens.next()) {
    const keyword = word.toLowerCase();
    yield [keyword, word === '{' ? [] : readArguments(keyword, tokens)];
  }
}

/** @param body From the shader's opening brace to its closing one. */
export function parseShader(body: string): Shader {
  const directives: Shader['directives'] = new Map();
  const stages: Stage[] = [];
  // In a script, a comment may also start in the middle of a word.
  const tokens = new Tokens(body.replace(/(?<=[^\s/*])\/[/*]/g, ' $&'), 1);
  for (const [keyword, written] of statementsOf(tokens)) {
    if (keyword !== '{') appendTo(directives, keyword, written);
    else for (const stage of stagesOf([...statementsOf(tokens)])) stages.push(stage);
  }
  // Dæmon lets these stand outside any stage.
  const bare = ['diffusemap', 'glowmap'].flatMap((keyword): Statement[] =>
    directives.has(keyword) ? [[keyword, directives.get(keyword)!.at(-1)!]] : [],
  );
  const implied = bare.length > 0 ? stagesOf(bare) : [];
  const all = directives.has('diffusemap') ? [...implied, ...stages] : [...stages, ...implied];
  return { directives, stages: all.slice(0, MOST_STAGES) };
}

/** The arguments of a directive's last use. */
export const directive = (shader: Shader, keyword: string) =>
  shader.directives.get(keyword)?.at(-1);

export function surfaceParms(shader: Shader): string[] {
  return (shader.directives.get('surfaceparm') ?? []).map(([name = '']) => name.toLowerCase());
}

/** The numbers among a directive's arguments, with or without brackets. */
export function numbersOf(args: readonly string[]): number[] {
  return args.flatMap((text) => text.replace(/[()]/g, '') || []).map(parseNumber);
}
