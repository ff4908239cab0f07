import type { Host } from '../hosts/host.ts';
import { hostById } from '../hosts/registry.ts';
import type { Source } from '../model/source.ts';
import type { Stack } from '../model/stack.ts';
import { renderStack } from '../report/stack/overview.ts';
import { renderBackedRules } from '../report/stack/rules.ts';
import { section } from '../report/stack/section.ts';
import { renderTable } from '../report/stack/table.ts';
import { wrap } from '../report/terminal.ts';
import type { Project } from '../stack/project.ts';
import { resolveStack } from '../stack/resolve.ts';
import { fileByHostTable } from '../stack/table.ts';
import { tokensOf } from '../stack/tokens.ts';
import { listed } from '../system/words.ts';
import { print, report, type Session } from './session.ts';

const MOST_TABLE_ROWS = 8;

function stackAsJson(stack: Stack, { showPath }: Project): object {
  const withTokens = (source: Source) => {
    const { trigger } = source;
    const shown = trigger.when === 'read' ? { ...trigger, folder: showPath(trigger.folder) } : trigger;
    return { ...source, trigger: shown, tokens: tokensOf([source]) };
  };
  return {
    ...stack,
    observedVersion: hostById(stack.host).observedVersion ?? null,
    reading: stack.reading.map(showPath),
    tokens: tokensOf(stack.sent),
    sent: stack.sent.map(withTokens),
    waiting: stack.waiting.map(withTokens),
  };
}

function unverifiedNote(hosts: readonly Host[]): string[] {
  const names = hosts.filter(({ observedVersion }) => observedVersion === undefined).map(({ name }) => name);
  return names.length === 0 ? [] : [`  ${listed(names)}: documented, not verified`];
}

export function showTable(session: Session, project: Project, hosts: readonly Host[], reading: string[]): void {
  const stacks = hosts.map((host) => resolveStack(project, host, reading));
  report(session, { table: fileByHostTable(stacks) }, (style) => [
    ...renderTable(stacks, Infinity, style),
    ...unverifiedNote(hosts).map(style.colors.dim),
  ]);
}

/** The first host in full, and the others beside it in a table. */
export async function showStacks(session: Session, project: Project, reading: string[], all: boolean): Promise<void> {
  const { hosts, contexts } = project;
  const [host, ...others] = hosts;
  const first = resolveStack(project, host, reading);
  const stacks = [first, ...others.map((other) => resolveStack(project, other, reading))];
  if (session.format === 'json') {
    const data = {
      contexts,
      stacks: stacks.map((stack) => stackAsJson(stack, project)),
      table: fileByHostTable(stacks),
    };
    return report(session, data, () => []);
  }
  const { style } = session;
  // Splitting the text into rules costs more than all the rest, and without controls every rule is prose only.
  const hasBacking = project.policy.controls.some(({ backs }) => backs !== undefined);
  const rules = hasBacking ? (await import('./show-rules.ts')).labelRules(project, first) : [];
  const comparison =
    others.length === 0
      ? []
      : [
          ...renderTable(stacks, all ? Infinity : MOST_TABLE_ROWS, style),
          ...unverifiedNote(hosts).map(style.colors.dim),
        ];
  const next = [others[0] && `show --host ${others[0].id}`, 'show --text', 'why WORDS', 'check'].filter(Boolean);
  print(session, [
    ...renderStack(first, host, project.machine, all, style),
    ...renderBackedRules(rules, style),
    ...section('What each agent sees', '', comparison, style),
    '',
    ...wrap(`Next: rulehold ${next.join(' | ')}`, style.width).map(style.colors.dim),
  ]);
}
