import { toXmlCharacters } from '@levelport/core/formats/tiled';

export type Attributes = Record<string, string | number | boolean | undefined>;

export interface Element {
  name: string;
  attributes: Attributes;
  text?: string;
  children: Element[];
}

/** @param content Text, or the children that are there. */
export function element(
  name: string,
  attributes: Attributes = {},
  content: string | (Element | undefined | false)[] = [],
): Element {
  if (typeof content === 'string') return { name, attributes, text: content, children: [] };
  return { name, attributes, children: content.filter((child) => !!child) };
}

export const isXmlName = (name: string) => /^[a-z_][\w.-]*(:[a-z_][\w.-]*)?$/i.test(name);

const hasPrefix = (name: string) => name.includes(':');

/** Tiled refuses a prefix that is not declared, as when a tileset has left the map that did so. */
function withPrefixesDeclared({ name, attributes }: Element, known: readonly string[]): Attributes {
  const prefixed = [name, ...Object.keys(attributes)].filter(hasPrefix);
  if (prefixed.length === 0) return attributes;
  const declared = [...known, 'xmlns:xml', 'xmlns:xmlns'];
  const missing = prefixed
    .map((each) => `xmlns:${each.split(':')[0]}`)
    .filter((each) => !declared.includes(each));
  return missing.length === 0
    ? attributes
    : { ...Object.fromEntries(missing.map((each) => [each, 'urn:unknown'])), ...attributes };
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
// libGDX reads only hexadecimal references.
const entityFor = (character: string) =>
  ENTITIES[character] ?? `&#x${character.charCodeAt(0).toString(16).toUpperCase()};`;

interface Draft {
  lines: string[];
  /** The root's attributes. */
  declared: readonly string[];
  onReplaced(text: string): void;
}

function escaped(text: string, special: RegExp, { onReplaced }: Draft): string {
  if (!/[^\n -~]/.test(text) && text.search(special) < 0) return text;
  const legal = toXmlCharacters(text);
  if (legal !== text) onReplaced(legal);
  return legal.replace(special, entityFor);
}

function write(own: Element, indent: string, draft: Draft): void {
  const { name, text, children } = own;
  const { lines } = draft;
  const attributes = withPrefixesDeclared(own, draft.declared);
  let tag = `${indent}<${name}`;
  for (const key of Object.keys(attributes)) {
    const value = attributes[key];
    if (value === undefined) continue;
    // A reader turns raw tabs and line ends in an attribute into spaces.
    tag += ` ${key}="${typeof value === 'string' ? escaped(value, /[&<>"\t\n\r]/g, draft) : Number(value)}"`;
  }
  const content = text === undefined ? '' : escaped(text, /[&<>\r]/g, draft);
  if (children.length === 0) {
    lines.push(text === undefined ? `${tag}/>` : `${tag}>${content}</${name}>`);
    return;
  }
  lines.push(`${tag}>${content}`);
  for (const child of children) write(child, `${indent} `, draft);
  lines.push(`${indent}</${name}>`);
}

/** @param onReplaced Hears of each text that held a character which XML has no way to write. */
export function formatXml(root: Element, onReplaced: (text: string) => void): string {
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>'];
  write(root, '', { lines, declared: Object.keys(root.attributes), onReplaced });
  return `${lines.join('\n')}\n`;
}
