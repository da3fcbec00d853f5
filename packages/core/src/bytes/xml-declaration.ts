import { SaxesParser } from 'saxes';

/** The encoding that the start of an XML text names. Its faults are left to whatever reads it. */
export function declaredEncoding(start: string): string | undefined {
  const parser = new SaxesParser();
  parser.on('error', () => {});
  const { encoding } = parser.write(start.trimStart()).xmlDecl;
  // As in a browser: Windows puts its quotes and dashes where Latin-1 has no letters.
  return encoding?.toLowerCase() === 'iso-8859-1' ? 'windows-1252' : encoding;
}
