import { WebIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { exportFiles } from './levels.js';

/** The errors and warnings of Khronos' validator. */
async function validatorIssues(glb) {
  const { issues } = await validateBytes(new Uint8Array(glb), { maxIssues: 0 });
  return issues.messages
    .filter(({ severity }) => severity <= 1)
    .map(({ code, pointer }) => `${code} at ${pointer}`);
}

/** Exports a level, has the GLB validated, and reads it back. `json` is its raw description. */
export async function exportGlb(data, options) {
  const { files, diagnostics } = await exportFiles(data, 'gltf', options);
  const glb = new Uint8Array(Object.values(files)[0]);
  expect(await validatorIssues(glb)).toEqual([]);
  const io = new WebIO().setLogger({ debug() {}, info() {}, warn() {}, error() {} });
  const { json } = await io.binaryToJSON(glb);
  const root = (await io.readBinary(glb)).getRoot();
  const node = (name) => root.listNodes().find((candidate) => candidate.getName() === name);
  return { files, diagnostics, json, root, node };
}
