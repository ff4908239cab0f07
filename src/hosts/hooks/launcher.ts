import { homePath, type Machine } from '../../system/machine.ts';

/** From the home folder. It follows no variable, so that one committed command suits every machine. */
export const LAUNCHER_FOLDER = '.local/share/rulehold/bin';

/** A script that starts the copy of rulehold that last ran `install`, which need not be on the PATH. */
export const launcherPath = (machine: Machine): string | undefined => homePath(machine, LAUNCHER_FOLDER, 'rulehold');

/** Finds the call of the gate in a hook's command line, or in a plugin's text. */
export const GATE_CALL = /\brulehold(?:\.cjs|\.cmd)?['"]? hook\b/;

export const launcherTarget = (script: string): string | undefined =>
  /^entry='(.*)'$/m.exec(script)?.[1]?.replaceAll(`'\\''`, "'");
