import { type Source, textOf } from '../model/source.ts';
import { printable, printableLine, showPlace } from '../report/terminal.ts';
import type { Project } from '../stack/project.ts';
import { sentBy } from '../stack/resolve.ts';
import { report, type Session, tell } from './session.ts';

function printText(session: Session, sources: readonly Source[], more: object): void {
  const text = sources.map(textOf).join('\n\n');
  report(session, { ...more, text }, () => (text === '' ? [] : [printable(text)]));
}

export function showText(session: Session, project: Project, reading: string[]): void {
  const [host] = project.hosts;
  printText(session, sentBy(project, host, reading), { host: host.id });
}

/** Standard output is ready for a prompt, so what was left out is told beside it. */
export async function showResolved(session: Session, project: Project, reading: string[]): Promise<void> {
  const { withoutLosers } = await import('../policy/order/resolved.ts');
  const { style, format } = session;
  const [host] = project.hosts;
  const { sources, leftOut, undecided } = withoutLosers(sentBy(project, host, reading), project);
  const losers = leftOut.map(({ text, ruling: { loser, winner, tier, why } }) => ({
    file: loser.file,
    line: loser.line,
    text,
    winner: { file: winner.file, line: winner.line, tier: tier.name },
    why,
  }));
  printText(session, sources, { host: host.id, leftOut: losers, undecided });
  if (format === 'json') return;
  for (const loser of losers) {
    tell(
      session,
      printableLine(
        `Left out: ${showPlace(style, loser)} "${loser.text}" loses to ${showPlace(style, loser.winner)} (${loser.why}).`,
      ),
    );
  }
  for (const { a, b, why } of undecided) {
    tell(
      session,
      printableLine(`Both kept: ${showPlace(style, a)} against ${showPlace(style, b)} is undecided: ${why}.`),
    );
  }
}
