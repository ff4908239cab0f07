import { fstatSync } from 'node:fs';
import { runBundle } from '../bundle.ts';
import { runHook } from '../hook-process.ts';

const WHOLE_REPOSITORY_COMMANDS = ['check', 'why', 'ui'];

const args = process.argv.slice(2);
const isHook = args[args[0] === '-C' ? 2 : 0] === 'hook' && !args.includes('--help') && !args.includes('-h');

// `hook` runs before every tool call, so it has small bundles of its own. At a terminal, a person typed it.
if (isHook && !fstatSync(0).isCharacterDevice()) runHook(args);
else runBundle('cli', { purpose: WHOLE_REPOSITORY_COMMANDS.find((name) => args.includes(name)) });
