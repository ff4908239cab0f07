// Following the disk by asking again what a snapshot asked. Unlike file events, that also notices a file that did not
// exist, in a folder that did not exist, and it behaves the same on every system.
import type { FileSystem } from '../system/file-system.ts';
import type { Machine } from '../system/machine.ts';

export interface Watch {
  /** The same machine, which notes what it is asked. */
  machine: Machine;
  /** Whether any of those questions has another answer now. */
  hasChanged: () => boolean;
}

function questionsFor(fs: FileSystem) {
  return {
    stat: (file: string) => {
      const info = fs.stat(file);
      return info?.kind === 'file' ? [info.size, info.modifiedMs, info.executable, info.identity].join() : info?.kind;
    },
    list: (folder: string) => String(fs.list(folder).map(({ name }) => name)),
    linkTarget: (file: string) => fs.linkTarget(file),
  };
}

export function watch(machine: Machine): Watch {
  const { fs } = machine;
  const questions = questionsFor(fs);
  const asked = new Map<string, () => boolean>();
  const noting =
    <Result>(question: keyof typeof questions, ask: (file: string) => Result) =>
    (file: string): Result => {
      const key = `${question}:${file}`;
      if (!asked.has(key)) {
        const answer = questions[question](file);
        asked.set(key, () => questions[question](file) !== answer);
      }
      return ask(file);
    };
  const noted: FileSystem = {
    stat: noting('stat', (file) => fs.stat(file)),
    read: noting('stat', (file) => fs.read(file)),
    realPath: noting('stat', (file) => fs.realPath(file)),
    list: noting('list', (folder) => fs.list(folder)),
    linkTarget: noting('linkTarget', (file) => fs.linkTarget(file)),
  };
  return { machine: { ...machine, fs: noted }, hasChanged: () => [...asked.values()].some((differs) => differs()) };
}
