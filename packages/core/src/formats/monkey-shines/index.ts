export * from './ground.js';
export * from './pack.js';
export * from './port-world.js';
export * from './read-port-world.js';
export * from './screens.js';
export * from './sheets.js';
export * from './silence.js';
export * from './write-port-world.js';
