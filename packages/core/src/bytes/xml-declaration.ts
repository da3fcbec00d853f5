import { SaxesParser } from 'saxes';

/** The encoding that the start of an XML text names. Its faults are left to whatever reads it. */
export function declaredEncoding(start: string): string | undefined {
  const parser = new SaxesParser();
  parser.on('error', () => {});
  return parser.write(start.trimStart()).xmlDecl.encoding;
}
