import type { ValidateFunction } from 'ajv';
import type { Remap } from './rules.js';

declare const matchesSchema: ValidateFunction<Remap>;
export default matchesSchema;
