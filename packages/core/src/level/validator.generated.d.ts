import type { ValidateFunction } from 'ajv';

/** Compiled from the level's JSON Schema by `scripts/generate`. */
declare const validate: ValidateFunction;
export default validate;
