import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import type { Loaded, Loader, Loading } from '../loader.ts';
import { joined, nothing, stoppedBy } from '../loading/loaded.ts';
import { userFolderOf } from './folders.ts';
import { afterReading, onAnyRead, type Running } from './loading/later.ts';
import { memoryOf } from './loading/memory.ts';
import { omissionKey, onlyOmitted, trulyLost, unless } from './loading/omissions.ts';
import { waitingRulesOf } from './loading/reads.ts';
import { BARE_MODES, openSession, switchOf } from './loading/session.ts';
import { skillsOf } from './loading/skills.ts';
import { startOf } from './loading/start.ts';
import { straysAmong, straysOutsideProject } from './loading/strays.ts';
import { outputStyleOf, subagentsOf } from './loading/subagents.ts';
import { settingsOf, unreadSettingsOf } from './settings.ts';

function load(machine: Machine): Loading {
  const { files, dropped, skipped, stopsHost } = settingsOf(machine);
  if (stopsHost) return stoppedBy(stopsHost);

  const session = openSession(machine, files);
  const bare = switchOf(session, BARE_MODES, 'sends none of your files');
  const noFiles = bare ?? switchOf(session, ['CLAUDE_CODE_DISABLE_CLAUDE_MDS'], 'sends no instruction file');
  const noAdditions = switchOf(
    session,
    ['CLAUDE_CODE_DISABLE_ATTACHMENTS'],
    'lists no skills and loads nothing on a read',
  );
  const instructions = startOf(session);
  const skills = skillsOf(session);
  const subagents = subagentsOf(session);
  const style = outputStyleOf(session);
  const ignoredSettings = [...dropped, ...unreadSettingsOf(machine)].map(({ omission }) => omission);
  const strays = trulyLost(session, straysOutsideProject(session), instructions.items);
  const start = joined([
    unless(bare, { sources: subagents.prompt, omitted: [] }),
    onlyOmitted([...ignoredSettings, ...skipped]),
    unless(noFiles, joined([instructions, memoryOf(session, instructions.items), onlyOmitted(strays)])),
    unless(bare, joined(noAdditions ? [subagents, style] : [style, subagents])),
    unless(bare ?? noAdditions, skills),
  ]);

  // A survey starts the host in thousands of folders and reads in few of them, so this waits until it is needed.
  let running: Running | undefined;
  const run = (): Running =>
    (running ??= {
      session,
      skills,
      start: instructions,
      waiting: waitingRulesOf(session),
      filesOff: noFiles ?? noAdditions,
      skillsOff: bare ?? noAdditions,
    });
  const onlyNew = ({ sources, omitted }: Loaded): Loaded => {
    const known = new Set(start.omitted.map(omissionKey));
    return { sources, omitted: omitted.filter((omission) => !known.has(omissionKey(omission))) };
  };
  return {
    start,
    afterReading: (read) => (read.length === 0 ? nothing() : onlyNew(afterReading(run(), read))),
    beyondStart: (candidates) => {
      const later = onlyNew(onAnyRead(run(), candidates));
      return joined([later, onlyOmitted(straysAmong(session, candidates, joined([start, later])))]);
    },
  };
}

const MAIN_FILE = /(?:^|\/)(?:CLAUDE(?:\.local)?\.md|AGENTS\.md)$/;
// A page that happens to be called claude.md is no slip, so other letter cases count only where the file would load.
const MISCASED_FILE = /^(?:\.claude\/)?claude(?:\.local)?\.md$/i;
const IN_DOT_FOLDER =
  /(?:^|\/)\.claude\/(?:(?:rules|memory)\/.+\.(?:md|mdc|markdown|txt)|(?:agents|commands|output-styles)\/.+\.md|skills\/(?:[^/]+\/skill|(?!readme)[^/]+)\.md)$/i;

export const loader: Loader = {
  load,
  recognises: (file) => MAIN_FILE.test(file) || MISCASED_FILE.test(file) || IN_DOT_FOLDER.test(file),
  isSignOfUse: (file) => /(?:^|\/)(?:CLAUDE(?:\.local)?\.md$|\.claude\/)/.test(file),
  userFolder: userFolderOf,
  userFile: (machine) => {
    const folder = userFolderOf(machine);
    return folder && path.join(folder, 'CLAUDE.md');
  },
  fileNames: ['CLAUDE.md', 'AGENTS.md'],
};
