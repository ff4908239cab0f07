import { runBundle } from '../bundle.ts';

// `hook` runs before every tool call, so it has a small bundle of its own.
const [command, ...rest] = process.argv.slice(2);
runBundle(command === 'hook' && !rest.includes('--help') && !rest.includes('-h') ? 'hook' : 'cli');
