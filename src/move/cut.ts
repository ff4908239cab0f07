import type { Host } from '../hosts/host.ts';
import { isProseFile } from '../markdown/prose-file.ts';
import type { Place } from '../model/place.ts';
import { describeTrigger } from '../model/source.ts';
import type { Project } from '../stack/project.ts';
import { resolveStack } from '../stack/resolve.ts';
import { type FileEdit, planEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { cutRule, type Excerpt } from './excerpt.ts';

/** A rule of the stack, and the edit that takes it out of its file. */
export interface Cut {
  excerpt: Excerpt;
  source: FileEdit;
  /** The hosts that send the file now. */
  senders: Host[];
  /** What must be read for it to be sent now. Absent if it is sent at the start, or never. */
  scope?: string;
}

export function cut(project: Project, { file, line }: Place): Cut {
  const { fs } = project.machine;
  const real = fs.realPath(file);
  const isIt = (other: { file: string }) => real !== undefined && fs.realPath(other.file) === real;
  const stacks = project.hosts.map((host) => ({ ...resolveStack(project, host), host }));
  const known = stacks.flatMap(({ sent, waiting, omitted }) => [...sent, ...waiting, ...omitted]).find(isIt);
  if (!known || !isProseFile(real ?? '')) {
    throw new RuleholdError('It is not a Markdown file of this stack.', {
      file,
      remedy: 'Take FILE:LINE from `rulehold why` or `rulehold show --rules`.',
    });
  }
  if (known.layer === 'managed')
    throw new RuleholdError('It is managed text.', { file, line, remedy: 'Ask whoever manages this machine.' });
  const { before } = planEdit(fs, file, (text) => text);
  const excerpt = cutRule(before ?? '', line);
  if (!excerpt)
    throw new RuleholdError('No rule stands on this line.', {
      file,
      line,
      remedy: '`rulehold show --rules` lists the rules with their lines.',
    });
  const senders = stacks.filter(({ sent, waiting }) => [...sent, ...waiting].some(isIt)).map(({ host }) => host);
  const trigger = stacks.flatMap(({ waiting }) => waiting).find(isIt)?.trigger;
  const scope = trigger?.when === 'read' ? describeTrigger(trigger, project.showPath) : undefined;
  return { excerpt, source: { file, before, after: excerpt.rest }, senders, scope };
}
