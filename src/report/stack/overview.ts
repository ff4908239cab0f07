import { isGateHook } from '../../hosts/hooks/gate-status.ts';
import type { Host } from '../../hosts/host.ts';
import type { Omission } from '../../model/omission.ts';
import type { Stack } from '../../model/stack.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { counted, listed } from '../../system/words.ts';
import { type Style, wrap } from '../terminal.ts';
import { renderHooks, renderPermissions } from './hooks.ts';
import { renderOmissions } from './omissions.ts';
import { section } from './section.ts';
import { countFiles, renderSources, sizeOf } from './sources.ts';

/** Rows a section, so that the whole view fits two screens. */
const MOST = { sent: 16, waiting: 6, omitted: 6, hooks: 6 };

export function evidenceFor({ observedVersion }: Host): string {
  return observedVersion === undefined ? 'documented, not verified' : `as observed on ${observedVersion}`;
}

/** That one agent ignores another's files is no news. The table shows it. */
const isForAnotherHost = ({ file, reason }: Omission, { root }: Stack, { loader }: Host): boolean =>
  reason === 'never-read' && isInside(root, file) && !loader.recognises(relativePosix(root, file));

export function renderStack(stack: Stack, host: Host, machine: Machine, all: boolean, style: Style): string[] {
  const { colors } = style;
  const most = (usual: number) => (all ? Infinity : usual);
  const { sent, waiting, hooks, permissions } = stack;
  const omitted = stack.omitted.filter((omission) => all || !isForAnotherHost(omission, stack, host));
  const atStart = sent.filter(({ trigger }) => trigger.when === 'start');
  const onReading = sent.filter(({ trigger }) => trigger.when === 'read');
  const folder = stack.cwd === stack.root ? '' : `, started in ${style.path(stack.cwd)}/`;
  const orNothing = (lines: string[], hint = '') => (lines.length > 0 ? lines : [`  Nothing.${hint}`]);
  const startHint = omitted.length > 0 ? '' : ` Project rules go in ${host.loader.fileNames[0]}.`;
  const read = stack.reading.length > 2 ? counted(stack.reading.length, 'file') : listed(stack.reading.map(style.path));
  return [
    `${colors.bold(host.name)}${folder}  ${colors.dim(`(${evidenceFor(host)})`)}`,
    ...(stack.assumes === undefined ? [] : wrap(stack.assumes, style.width).map(colors.yellow)),
    ...section(
      'Sent at the start',
      sizeOf(atStart),
      orNothing(renderSources(atStart, most(MOST.sent), style), startHint),
      style,
    ),
    ...(read === ''
      ? []
      : section(
          `Added on reading ${read}`,
          sizeOf(onReading),
          orNothing(renderSources(onReading, most(MOST.sent), style)),
          style,
        )),
    ...section(
      read === '' ? 'Sent on reading a file in its folder or scope' : 'Sent on reading other files',
      countFiles(waiting),
      renderSources(waiting, most(MOST.waiting), style),
      style,
    ),
    ...section('Not loaded', '', renderOmissions(omitted, most(MOST.omitted), style), style),
    ...section(
      'Hooks',
      '',
      renderHooks(hooks, (hook) => isGateHook(machine, hook), most(MOST.hooks), style),
      style,
    ),
    ...section('Permission rules', '', renderPermissions(permissions, all, style), style),
  ];
}
