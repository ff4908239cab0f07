import { homePath, type Machine } from '../../system/machine.ts';

/** From the home folder. It follows no variable, so that one committed command suits every machine. */
export const LAUNCHER_FOLDER = '.local/share/rulehold/bin';

/** A script that starts the copy of rulehold that last ran `install`, which need not be on the PATH. */
export const launcherPath = (machine: Machine): string | undefined => homePath(machine, LAUNCHER_FOLDER, 'rulehold');

/** Finds the call of the gate in a hook's command line, or in a plugin's text. */
export const GATE_CALL = /\brulehold(?:\.cjs|\.cmd)?\\?['"]? hook --host[ =]\w+\b(?! +--(?!policy|level|deadline))/;

export const shellWord = (word: string): string =>
  /^[\w/.:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export const launcherScript = (node: string, entry: string): string => `#!/bin/sh
# Written by \`rulehold install\`. The agents' hooks start rulehold through this file.
node=${shellWord(node)}
entry=${shellWord(entry)}
[ -x "$node" ] || node=node
[ -f "$entry" ] && exec "$node" "$entry" "$@"

# That copy has gone, as after some upgrades, so take the next one on the PATH.
IFS=:
for folder in $PATH; do
  [ -x "$folder/rulehold" ] && ! [ "$folder/rulehold" -ef "$0" ] && exec "$folder/rulehold" "$@"
done
exit 127
`;

export const launcherTarget = (script: string): string | undefined =>
  /^entry='?(.*?)'?$/m.exec(script)?.[1]?.replaceAll(`'\\''`, "'");
