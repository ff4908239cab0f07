import path from 'node:path';
import type { Gap, Write } from '../shell/effects.ts';
import { ANY, couldBe, isOpen, knownPieces, shown } from '../shell/unknown.ts';
import { once } from '../system/values.ts';
import { type Area, areaOf } from './area.ts';
import type { Gate } from './gate.ts';
import { byWayOf, type Grounds, type Objection, objection } from './objections.ts';

/** Could a path with unknown parts be a new file in the area? Its known start and end must both fit. */
function couldCreate({ start, glob, covers }: Area, file: string, isFile: boolean): boolean {
  if (isFile) return couldBe(file, start);
  const [head = '', ...rest] = knownPieces(file);
  const tail = rest.at(-1) ?? '';
  const folder = start + path.sep;
  if (!folder.startsWith(head) && !head.startsWith(folder)) return false;
  const ending = /[^*?\]}]*$/.exec(glob?.slice(-200) ?? '')?.[0] ?? '';
  if (!ending.endsWith(tail) && !tail.endsWith(ending)) return false;
  // Below the fixed start, only a glob that spans folders can take in a deeper folder.
  return (
    !head.startsWith(folder) || glob === undefined || glob.includes('/') || glob.includes('**') || covers(head + ending)
  );
}

function groundsFor(gate: Gate, area: Area, writes: readonly Write[]): Grounds | undefined {
  for (const { file, named, reach, via } of writes) {
    if (isOpen(file)) continue;
    const isFolder = reach === 'tree' && gate.machine.fs.stat(file)?.kind === 'folder';
    const own = [file, named].find(area.covers);
    const hit = isFolder ? (area.filesIn(file)[0] ?? own) : own;
    if (hit === undefined) continue;
    const subject = shown(gate.showPath(hit));
    return {
      subject,
      reason: `This call would ${reach === 'tree' ? 'remove' : 'change'} ${subject}${byWayOf(via)}, which is protected.`,
    };
  }
  const existing = once(() => area.filesIn(area.start));
  const isFile = area.glob === undefined && gate.machine.fs.stat(area.start)?.kind !== 'folder';
  const doubt = writes.find(({ file, reach }) => {
    if (!isOpen(file)) return false;
    // A new file in the temporary folder is not meant for a project that happens to be there too.
    if (reach === 'file') return knownPieces(file)[0] !== '/tmp/' && couldCreate(area, file, isFile);
    const forms = reach === 'tree' ? [file, path.join(file, ANY)] : [file];
    return existing().some((known) => forms.some((form) => couldBe(form, known)));
  });
  if (!doubt) return undefined;
  const subject = shown(gate.showPath(doubt.file));
  const which = subject === '…' ? 'A path' : `The path ${subject}`;
  return {
    subject,
    isDoubt: true,
    reason: `${which}${byWayOf(doubt.via)} is only known once the call runs, and could be a protected one.`,
  };
}

function gapGrounds({ start }: Area, gaps: readonly Gap[]): Grounds | undefined {
  const gap = gaps.find(({ text }) => text === undefined || text.includes(path.basename(start)));
  return (
    gap && {
      subject: '…',
      isDoubt: true,
      reason: `${gap.why}${byWayOf(gap.via)}, so it could change a protected file.`,
    }
  );
}

export function writeObjections(gate: Gate, all: readonly Write[], gaps: readonly Gap[]): Objection[] {
  const writes = all.filter(({ reach }) => reach !== 'folder');
  return gate.controls.flatMap((control) => {
    if (control.guard.kind !== 'write') return [];
    const found = control.guard.paths.flatMap((written) => {
      const area = areaOf(gate.machine, control.base, written);
      return groundsFor(gate, area, writes) ?? gapGrounds(area, gaps) ?? [];
    });
    const grounds = found.find(({ isDoubt }) => !isDoubt) ?? found[0];
    return grounds ? [objection(gate, control, grounds)] : [];
  });
}
