export default {
  roots: ['<rootDir>/packages', '<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: {
    '^#test/(.*)\\.js$': '<rootDir>/test/$1',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      { jsc: { target: 'es2022', experimental: { keepImportAttributes: true } } },
    ],
  },
  testEnvironment: '<rootDir>/test/runner/environment.js',
  setupFilesAfterEnv: ['<rootDir>/test/runner/setup.js'],
  maxWorkers: '100%',
  // A worker takes more than the usual half second to give back a gigabyte on a busy machine.
  workerGracefulExitTimeout: 10_000,
  testTimeout: 180_000,
};
