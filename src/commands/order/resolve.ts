import { type Resolution, resolveDirectives, type Standing } from '../../policy/order/resolve.ts';
import { renderResolution } from '../../report/order/rulings.ts';
import { layerFinder } from '../../stack/layers.ts';
import { openProject, type ProjectOptions } from '../../stack/project.ts';
import { type ExitCode, report, type Session } from '../session.ts';
import { readDirectives } from './directives.ts';

function standingAsJson({ directive: { from, line }, instruction, tier }: Standing) {
  const origin = line === undefined ? { from } : { file: from, line };
  return { ...origin, text: instruction, tier: tier?.name ?? null, rank: tier?.rank ?? null };
}

const asJson = ({ subject, winner, undecided, losers, ignored, why }: Resolution) => ({
  subject,
  winner: winner ? standingAsJson(winner) : null,
  why,
  losers: losers.map((loser) => ({ ...standingAsJson(loser), why: loser.why, decidedAt: loser.place })),
  undecided: undecided.map(standingAsJson),
  ignored: ignored.map(({ from, text }) => ({ from, text })),
});

export async function resolve(session: Session, written: string[], options: ProjectOptions): Promise<ExitCode> {
  const project = openProject(session.machine, options);
  const directives = await readDirectives(session, written);
  const where = { base: session.machine.cwd, knownLayerOf: layerFinder(project) };
  const resolutions = resolveDirectives(directives, project, where);
  report(session, { rulings: resolutions.map(asJson) }, (style) =>
    resolutions.flatMap((resolution, index) => [...(index === 0 ? [] : ['']), ...renderResolution(resolution, style)]),
  );
  return resolutions.every(({ winner }) => winner) ? 0 : 1;
}
