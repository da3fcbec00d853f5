import { generateSchema } from './schema.js';

export const output = 'packages/core/src/level/validator.generated.js';
export const inputs = ['packages/core/src/level', 'scripts/generate/schema.js'];

export const generate = () =>
  generateSchema({
    source: 'packages/core/src/level/level.ts',
    type: 'Level',
    schemaFile: 'schema/level.schema.json',
    validatorFile: output,
  });
