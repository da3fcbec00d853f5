// Runs before each test file. What it imports runs once for each worker.
import './equal-bytes.js';
import './strict-matchers.js';
import { removeTempFolders } from '#test/support/folders.js';

afterAll(removeTempFolders);
