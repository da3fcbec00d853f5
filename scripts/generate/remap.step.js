import { generateSchema } from './schema.js';

export const output = 'packages/exporters/src/remap/validator.generated.js';
export const inputs = ['packages/exporters/src/remap/rules.ts'];

export const generate = () =>
  generateSchema({
    source: inputs[0],
    type: 'Remap',
    schemaFile: 'schema/remap.schema.json',
    validatorFile: output,
    allowUnknownFields: false,
  });
