import { parentPort, workerData } from 'node:worker_threads';
import { WarmLinter } from '../../gate/content/eslint/linter.ts';
import { serve } from '../../gate/content/eslint/server.ts';

// The main thread keeps the socket, and runs this same file in a second thread that holds ESLint.
const port = parentPort;
if (port) {
  const linter = new WarmLinter(workerData);
  port.on('message', (request) => void linter.answer(request).then((reply) => port.postMessage(reply)));
} else {
  void serve(JSON.parse(process.argv[2] ?? ''), import.meta.filename);
}
