import { fstatSync } from 'node:fs';
import { runBundle } from '../bundle.ts';
import { runHook } from '../hook-process.ts';

const WHOLE_REPOSITORY_COMMANDS = ['check', 'why', 'ui'];

/**
 * `check` runs hundreds of functions for a moment each. Node 20 optimises them so eagerly that this takes more CPU
 * time than the check. Later versions have a cheaper tier in between, and no such flag.
 */
function optimiseLater(): void {
  if (!process.versions.node.startsWith('20.')) return;
  // A change of flags voids the compiled code that Node keeps for its own modules, so the largest are loaded first.
  require('node:child_process');
  require('node:tty');
  require('node:v8').setFlagsFromString('--interrupt-budget=600000');
}

const args = process.argv.slice(2);
const isHook = args[args[0] === '-C' ? 2 : 0] === 'hook' && !args.includes('--help') && !args.includes('-h');

// `hook` runs before every tool call, so it has small bundles of its own. At a terminal, a person typed it.
if (isHook && !fstatSync(0).isCharacterDevice()) runHook(args);
else {
  const purpose = WHOLE_REPOSITORY_COMMANDS.find((name) => args.includes(name));
  if (purpose === 'check') optimiseLater();
  runBundle('cli', { purpose });
}
