import fc from 'fast-check';

/** Counts, offsets and floats at the edges of what code tends to expect. */
const AWKWARD_WORDS = [
  0, 1, 2, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0x10000, 0xffffff, 0x7fffffff,
  0x80000000, 0xfffffffe, 0xffffffff, 0x7fc00000, 0x7f800000, 0xff800000, 0x7f7fffff, 0x4e6e6b28,
  0xce6e6b28, 0x0da24260,
];

const AWKWARD_TOKENS = [
  '',
  '0',
  '-1',
  '0.5',
  '65536',
  '2147483648',
  '99999999999',
  '1e308',
  '-1e308',
  '1e999',
  '1e-320',
  'NaN',
  'null',
  'true',
  '[]',
  '{}',
  '""',
  '__proto__',
  'constructor',
  '../..',
  '</script>',
  '&amp;',
  '\u0007',
  '\ud800',
  'é'.repeat(300),
];

/** Where in the file, from 0 to 1. fast-check's own numbers favour the ends too much. */
const place = fc.noBias(fc.nat(2 ** 30 - 1)).map((value) => value / 2 ** 30);
const pick = (...values) => fc.noBias(fc.constantFrom(...values));

const edit = fc.oneof(
  { weight: 3, arbitrary: fc.record({ kind: pick('byte'), at: place, value: fc.nat(255) }) },
  {
    weight: 6,
    arbitrary: fc.record({
      kind: pick('word'),
      at: place,
      value: pick(...AWKWARD_WORDS),
      size: pick(2, 4, 4),
      big: fc.boolean(),
    }),
  },
  {
    weight: 2,
    arbitrary: fc.record({ kind: pick('nudge'), at: place, value: pick(-2, -1, 1, 2, 4) }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      kind: pick('copy', 'remove', 'repeat'),
      at: place,
      from: place,
      size: fc.integer({ min: 1, max: 96 }),
    }),
  },
  { weight: 1, arbitrary: fc.record({ kind: pick('cut'), at: place }) },
);

const tokenEdit = fc.record({
  kind: pick('token', 'token', 'swap'),
  at: place,
  from: place,
  value: pick(...AWKWARD_TOKENS),
});

/** One trial, as plain data: which file of a seed to damage, how, and what to export it to. */
export const mutation = fc.record({
  file: place,
  edits: fc.array(edit, { minLength: 1, maxLength: 6 }),
  tokenEdits: fc.array(tokenEdit, { minLength: 1, maxLength: 3 }),
  keepsText: pick(true, true, true, false),
  export: place,
});

/** Most of a file is often empty or pixels, so half of the edits go to bytes that are set, or early. */
function offsetOf(bytes, at) {
  const isEarly = Math.floor(at * 2 ** 20) % 4 === 0;
  let offset = Math.floor((isEarly ? at ** 6 : at) * bytes.length);
  if (Math.floor(at * 2 ** 24) % 2 === 0) while (bytes[offset] === 0) offset++;
  return Math.min(offset, bytes.length - 1);
}

function applyEdit(bytes, { kind, at, from, value, size, big }) {
  if (bytes.length < 8) return bytes;
  const offset = offsetOf(bytes, at);
  const source = bytes.subarray(Math.floor(from * bytes.length)).subarray(0, size);
  if (kind === 'cut') return bytes.subarray(0, offset);
  if (kind === 'remove')
    return Buffer.concat([bytes.subarray(0, offset), bytes.subarray(offset + size)]);
  if (kind === 'repeat')
    return Buffer.concat([bytes.subarray(0, offset), source, bytes.subarray(offset)]);
  if (kind === 'copy') source.copy(bytes, offset);
  if (kind === 'byte') bytes[offset] = value;
  if (kind === 'nudge') bytes[offset] += value;
  if (kind === 'word') {
    const start = Math.min(offset - (offset % 2), bytes.length - size);
    bytes[big ? 'writeUIntBE' : 'writeUIntLE'](value % 256 ** size, start, size);
  }
  return bytes;
}

/** Changes whole words and numbers, so that the text still parses and its meaning is tried. */
function applyTokenEdit(text, { kind, at, from, value }) {
  const tokens = [...text.matchAll(/-?[\w.#]+/g)];
  if (tokens.length === 0) return text;
  const { index, 0: old } = tokens[Math.floor(at * tokens.length)];
  const replacement = kind === 'swap' ? tokens[Math.floor(from * tokens.length)][0] : value;
  return text.slice(0, index) + replacement + text.slice(index + old.length);
}

/** The files of a seed with one of them damaged, and that one's path. */
export function mutate(files, { file, edits, tokenEdits, keepsText }) {
  const paths = Object.keys(files);
  // A large file holds more to go wrong, but a small one must get its turn.
  const weights = paths.map((path) => Math.log2(2 + files[path].length) ** 2);
  const upTo = (end) => weights.slice(0, end).reduce((sum, weight) => sum + weight, 0);
  const path = paths.find((_, index) => upTo(index + 1) > file * upTo(paths.length));
  const bytes = Buffer.from(files[path]);
  const isText = !bytes.includes(0);
  const damaged =
    isText && keepsText
      ? Buffer.from(tokenEdits.reduce(applyTokenEdit, bytes.toString()))
      : edits.reduce(applyEdit, bytes);
  return { path, files: { ...files, [path]: damaged } };
}
