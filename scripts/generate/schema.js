import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { fromRoot } from '../paths.js';

/**
 * Writes the JSON Schema of a TypeScript type, and a validator compiled from it: compiling at run
 * time would add a third of a second to every command.
 */
export async function generateSchema({
  source,
  type,
  schemaFile,
  validatorFile,
  allowUnknownFields = true,
}) {
  const { createGenerator } = await import('ts-json-schema-generator');
  const { Ajv } = await import('ajv');
  const { default: standaloneCode } = await import('ajv/dist/standalone/index.js');

  const schema = createGenerator({
    path: fromRoot(source),
    additionalProperties: allowUnknownFields,
    skipTypeCheck: true,
    sortProps: false,
  }).createSchema(type);
  mkdirSync(fromRoot('schema'), { recursive: true });
  writeFileSync(fromRoot(schemaFile), `${JSON.stringify(schema, null, 2)}\n`);

  const ajv = new Ajv({ code: { source: true, esm: true }, allowUnionTypes: true });
  await build({
    stdin: { contents: standaloneCode(ajv, ajv.compile(schema)), resolveDir: fromRoot() },
    outfile: fromRoot(validatorFile),
    bundle: true,
    minify: true,
    format: 'esm',
  });
}
