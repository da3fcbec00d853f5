import { decodeXmlReferences, LevelportError, LIMITS } from '@levelport/core';
import { XMLParser, XMLValidator } from 'fast-xml-parser';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

/** How the parser gives an element when it keeps their order: `{ [name]: children, ':@': attributes }`. */
type Node = { [name: string]: Node[] } & { ':@'?: Record<string, string>; '#text'?: string };

const CDATA = '#cdata';

function toElement(
  name: string,
  nodes: Node[],
  attributes: Record<string, string> = {},
): XmlElement {
  for (const key in attributes)
    attributes[key] = decodeXmlReferences(attributes[key]!.replace(/[\t\n]/g, ' '));
  const element: XmlElement = { name, attributes, children: [], text: '' };
  for (const node of nodes) {
    const tag = Object.keys(node).find((key) => key !== ':@') ?? '';
    if (tag === '#text') element.text += decodeXmlReferences(node['#text']!);
    else if (tag === CDATA) element.text += node[CDATA]?.[0]?.['#text'] ?? '';
    else element.children.push(toElement(tag.replace(/^.*:/, ''), node[tag] ?? [], node[':@']));
  }
  return element;
}

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  trimValues: false,
  parseTagValue: false,
  processEntities: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  cdataPropName: CDATA,
  maxNestedTags: LIMITS.nesting.most,
});

/** The root element. A document that defines entities of its own is refused. */
export function parseXml(source: string, file: string): XmlElement {
  const text = source.replace(/\r\n?/g, '\n');
  const prolog = text.slice(0, text.search(/<(map|tileset|template)[\s>]|$/));
  if (prolog.includes('<!ENTITY')) {
    throw new LevelportError(
      'limit-exceeded',
      'This XML defines entities, which can expand without bound; the limit on them is 0.',
      { file },
      'Tiled never writes any. Remove the DOCTYPE, or save the file again from Tiled.',
    );
  }
  const notXml = (reason: string, line?: number) =>
    new LevelportError(
      'damaged',
      `This is not well-formed XML (${reason.replace(/\s+/g, ' ').replace(/\.$/, '').slice(0, 160)}).`,
      { file, ...(line && { line }) },
      'The file is cut off, or was edited by hand.',
    );
  // The parser itself passes over tags that are cut off or do not match.
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) throw notXml(verdict.err.msg, verdict.err.line);
  let nodes: Node[];
  try {
    nodes = parser.parse(text);
  } catch (error) {
    const { message } = error as Error;
    if (!/nested/i.test(message)) throw notXml(message);
    const found = `Its elements lie too deep in one another; the nesting limit is ${LIMITS.nesting.most}.`;
    throw new LevelportError('limit-exceeded', found, { file });
  }
  const [root] = toElement('', nodes).children;
  if (!root) throw notXml('it has no element');
  return root;
}
