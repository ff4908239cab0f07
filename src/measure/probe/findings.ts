import { type Provenance, provenanceOf } from '../runner/provenance.ts';
import type { Results } from '../runner/records.ts';
import { PLAIN } from './arms.ts';
import type { ProbeDesign, ProbeScore } from './design.ts';
import { type SchemeEvidence, schemeFromCounts, type SentEvidence } from './scheme.ts';
import { type ArmTally, type Row, ruleRowsOf, scoresOf, type Shift, shiftsIn, tally } from './tally.ts';

/** All that one probe found. */
export interface ProbeFindings {
  design: ProbeDesign;
  source: Provenance;
  arms: ArmTally[];
  /** Each other arm against the plain one. */
  comparisons: Shift[];
  sent?: SentEvidence;
  scheme?: SchemeEvidence;
  /** For a repeat: each row against its earlier counts. */
  rerun?: { since: string; changes: string[]; shifts: Shift[] };
}

export function findingsOf(results: Results<ProbeDesign, ProbeScore>, sent: SentEvidence | undefined): ProbeFindings {
  const { design } = results.plan;
  const arms = tally(results);
  const rows = ruleRowsOf(arms);
  // Without a host, the layers share one prompt, and there is no scheme to find.
  const showsScheme = design.kind === 'layers' && results.plan.agent.host !== undefined;
  const plainOf = ({ subject, label }: Row) =>
    rows.find((row) => row.arm === PLAIN && row.subject === subject && row.label === label);
  return {
    design,
    source: provenanceOf(results),
    arms,
    comparisons: shiftsIn(rows.filter(({ arm }) => arm !== PLAIN).map((row) => [plainOf(row), row])),
    sent,
    scheme: showsScheme
      ? schemeFromCounts(design, scoresOf(results.runs.filter(({ arm }) => arm === PLAIN)))
      : undefined,
  };
}
