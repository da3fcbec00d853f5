export * from './mac-file.js';
export * from './packed.js';
export * from './resource-fork.js';
export * from './sidecars.js';
export * from './signatures.js';
export * from './unwrap.js';
