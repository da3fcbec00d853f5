import { type GivenFile, type Reply, type Request, topOf } from '../messages.js';
import { JOBS, type Job } from './jobs.js';
import { Notes } from './notes.js';
import { OpenSearch } from './open-search.js';

const send = (reply: Reply) =>
  postMessage(reply, {
    transfer: 'packed' in reply ? reply.packed.map(({ bytes }) => bytes.buffer) : [],
  });

/** A file dialog's order means nothing. In the games, a pack overrides those of earlier names. */
function strongestFirst(assets: readonly GivenFile[]): GivenFile[] {
  const keyOf = ({ name }: GivenFile) => topOf(name).toLowerCase();
  return assets.toSorted((a, b) => +(keyOf(a) < keyOf(b)) - +(keyOf(a) > keyOf(b)));
}

let search = new OpenSearch({ files: [], assets: [] });

self.onmessage = async ({ data: { job, input, inputs } }: MessageEvent<Request>) => {
  if (inputs) search = new OpenSearch({ ...inputs, assets: strongestFirst(inputs.assets) });
  const notes = new Notes(search.inputs.files, job === 'patch' ? job : 'convert');
  try {
    const run: Job<never, unknown> = JOBS[job as keyof typeof JOBS];
    const result = await run(input as never, { search, notes, send });
    send({ result, isSpent: notes.hasSpoiltWorker });
  } catch (error) {
    send({ failure: notes.ofError(error) });
  }
};
