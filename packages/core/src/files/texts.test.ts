import iconv from 'iconv-lite';
import { memoryFolder } from '#test/support/memory-folder.js';
import { isKnownEncoding } from '../bytes/text.js';
import { archiveFolder } from './archive.js';
import { readJsonText, readText, readXmlText } from './texts.js';

/** @param encoding The one that the user names. */
function fileOf(text, savedAs, encoding) {
  const [name, mark] = savedAs.split(' with ');
  const bytes = iconv.encode(text, name, { addBOM: mark !== undefined });
  const { contents } = memoryFolder('input', { a: bytes }).file('a');
  const place = { name: 'input', location: 'input', address: ['input'], encoding };
  return archiveFolder(place, [{ path: 'a', contents }]).file('a');
}

const MARKED = ['utf-8 with a mark', 'utf-16le with a mark', 'utf-16be with a mark'];
const ORDINARY = ['utf-8', 'windows-1252', ...MARKED];
const ENGLISH = 'Break into the house and steal the sceptre before dawn.\r\n';
const xml = (encoding, title) => `<?xml version="1.0" encoding='${encoding}'?><a>${title}</a>`;

test.each(ORDINARY)('short and long Western texts are read in %s, unasked', async (savedAs) => {
  for (const title of [
    '',
    'é',
    'Café',
    'The Thief’s Den',
    'L’été à Orléans',
    'Mañana',
    '5 €',
    'BMW für zwei',
  ]) {
    for (const text of [title, `NiceName=${title}\r\n`, ENGLISH.repeat(20) + title]) {
      expect(await readText(fileOf(text, savedAs))).toBe(text);
    }
  }
});

test.each(['utf-8', 'windows-1252'])('one accent far into a text in %s counts', async (savedAs) => {
  const text = `${ENGLISH.repeat(6000)}Café noir`;
  expect((await readText(fileOf(text, savedAs))).slice(-9)).toBe('Café noir');
});

test.each([
  ['Zamek żółć', 'utf-8', undefined],
  ['Старый дом', 'windows-1251', 'windows-1251'],
  ['表示', 'shift_jis', 'Shift-JIS'],
  ...MARKED.map((savedAs) => ['Старый дом', savedAs, 'windows-1251']),
])('%s is read in %s when the user names %s', async (text, savedAs, encoding) => {
  expect(await readText(fileOf(text, savedAs, encoding))).toBe(text);
});

test('a text that is not in the encoding that the user names is refused', async () => {
  await expect(readText(fileOf('Café noir', 'windows-1252', 'utf-8'))).rejects.toThrow('"utf-8"');
});

test.each(ORDINARY)('JSON is read in %s', async (savedAs) => {
  expect(await readJsonText(fileOf('["Café"]', savedAs))).toBe('["Café"]');
});

test.each(['utf-8', 'windows-1251', ...MARKED])(
  'JSON and undeclared XML are read in %s when the user names windows-1251',
  async (savedAs) => {
    const [json, markup] = ['["Дом, эя"]', '<a>Дом, эя</a>'];
    expect(await readJsonText(fileOf(json, savedAs, 'windows-1251'))).toBe(json);
    expect(await readXmlText(fileOf(markup, savedAs, 'windows-1251'))).toBe(markup);
  },
);

describe('XML', () => {
  test.each(['windows-1251', 'KOI8-R', 'UTF-8'])('is in the %s that it declares', async (name) => {
    const text = xml(name, 'Старый дом');
    expect(await readXmlText(fileOf(text, name, 'cp850'))).toBe(text);
  });

  test("without a declaration is in the user's encoding", async () => {
    expect(await readXmlText(fileOf('<a>Вор</a>', 'cp866', 'cp866'))).toBe('<a>Вор</a>');
  });

  test.each(MARKED)('is in the %s, whatever it declares', async (savedAs) => {
    const text = xml('windows-1252', 'Café');
    expect(await readXmlText(fileOf(text, savedAs))).toBe(text);
  });

  test.each(ORDINARY)('that declares nothing, or UTF-16, is read in %s', async (savedAs) => {
    for (const text of ['<?xml version="1.0"?><a>Café</a>', xml('utf-16', 'Café')]) {
      expect(await readXmlText(fileOf(text, savedAs))).toBe(text);
    }
  });

  test.each([
    ['UTF-8', 'windows-1251', 2],
    ['windows-1251', 'utf-8', 1],
  ])('that declares %s but is in %s is refused', async (declared, savedAs, line) => {
    await expect(readXmlText(fileOf(xml(declared, '\nДом'), savedAs))).rejects.toMatchObject({
      code: 'damaged',
      place: { line },
    });
  });

  test('that declares Latin-1 keeps the quotes of Windows', async () => {
    const text = xml('ISO-8859-1', 'Thief’s');
    expect(await readXmlText(fileOf(text, 'windows-1252'))).toBe(text);
  });

  test('may spell the replacement character', async () => {
    const text = xml('UTF-8', '\ufffd');
    expect(await readXmlText(fileOf(text, 'utf-8'))).toBe(text);
  });

  test('in an unknown encoding is refused', async () => {
    await expect(readXmlText(fileOf(xml('klingon', ''), 'utf-8'))).rejects.toMatchObject({
      code: 'unsupported-format',
      place: { line: 1 },
    });
  });
});

test('only encodings of text are known', () => {
  expect(['CP852', 'hex', 'klingon'].map(isKnownEncoding)).toEqual([true, false, false]);
});
