// What the page is given. Paths are as reports show them. Whatever several views share is stored once, in a table,
// and named by its index there.
import type { Decision } from '../model/call.ts';
import type { Finding, Location } from '../model/finding.ts';
import type { Hook, Moment, PermissionRule } from '../model/hook.ts';
import type { OmissionReason } from '../model/omission.ts';
import type { Place } from '../model/place.ts';
import type { Layer, SourceKind } from '../model/source.ts';

export interface PageRule extends Place {
  layer: Layer;
  text: string;
  /** The nearest heading above it. */
  under?: string;
  /** The line that introduces it, such as "Never:". */
  leadIn?: string;
  /** `-`, a number such as `2.`, or `|` for a table's row. Absent for a paragraph. */
  marker?: string;
  depth?: number;
  /** The same rule under an earlier name, where links give its file several. */
  twin?: number;
}

/** Text that is sent, but is no rule. */
export interface Passage {
  kind: 'heading' | 'header' | 'verbatim';
  line: number;
  text: string;
}

/** A number is an index of `rules`. */
export type Row = number | Passage;

export interface PageSource {
  file: string;
  layer: Layer;
  kind: SourceKind;
  tokens: number;
  /** What must be read for it to be sent. */
  onReading?: string;
  importedBy: Place[];
  continued?: boolean;
  surprises: string[];
  rows: Row[];
}

export interface PageOmission {
  file: string;
  line?: number;
  layer: Layer;
  reason: OmissionReason;
  label: string;
  /** The likeliest surprises have the lowest. */
  rank: number;
  why: string;
  remedy?: string;
  cause?: Place;
  rules: number[];
}

export type PageHook = Pick<
  Hook,
  'file' | 'line' | 'layer' | 'event' | 'moment' | 'matcher' | 'action' | 'inactive'
> & {
  isGate: boolean;
};

export interface PageSetup {
  hooks: PageHook[];
  permissions: PermissionRule[];
}

/** Each is an index of `lists`, which in turn index `sources` and `omissions`. */
export interface Batch {
  sources: number;
  omitted: number;
}

/** One host, started in one folder. */
export interface PageStart extends Batch {
  /** An index of `lists`: all that some read could add. */
  waiting: number;
  /** By group of files. A group that adds nothing is absent. */
  reads: Record<number, Batch>;
  /** An index of `setups`. */
  setup: number;
  /** The number of instruction files in other branches of the tree, which this start does not list. */
  unlisted: number;
}

export interface PageHost {
  id: string;
  name: string;
  evidence: string;
  /** Where its project rules go. */
  fileName: string;
  /** One for each of `folders`. */
  starts: PageStart[];
}

export interface PageContest {
  /** An index of `rules`. */
  against: number;
  subject: string;
  outcome: 'wins' | 'loses' | 'undecided';
  decidedBy?: Place & { tier: string };
  why: string;
}

export interface Rate {
  name: string;
  events: number;
  runs: number;
  /** The 95% Wilson interval. */
  low: number;
  high: number;
}

export interface PageFollowed {
  rate: Rate;
  /** The host, its version, the model and the date. */
  source: string;
  warnings: string[];
}

export interface Plot {
  title: string;
  /** Completes "runs …". */
  counted: string;
  rates: Rate[];
}

export interface PageTable {
  title: string;
  header: string[];
  rows: string[][];
  note?: string;
}

export interface PageMeasurement {
  kind: 'probe' | 'trial';
  title: string;
  source: string;
  record?: Place;
  /** What must be known before the counts are read, such as that no model was measured. */
  warnings: string[];
  plots: Plot[];
  tables: PageTable[];
  notes: string[];
}

export interface PageAnswers {
  followed: PageFollowed[];
  conflicts: PageContest[];
  enforced: { status: 'enforced' | 'prose-only' | 'broken'; controls: string[]; why?: string };
}

export interface PageLocation extends Location {
  /** The file's lines from `line` on. */
  excerpt: string[];
}

export interface PageFinding extends Omit<Finding, 'locations' | 'fix'> {
  locations: PageLocation[];
}

export interface PageMember {
  file: string;
  section?: string;
  rules: number;
  sent: 'yes' | 'declared' | 'no';
}

export interface PageTier {
  name: string;
  rank: number;
  active: boolean;
  traits: string[];
  /** Its sources, as the policy writes them. */
  from: string[];
  atRunTime: boolean;
  members: PageMember[];
}

export interface PageOrder extends Place {
  title: string;
  level: string;
  tiers: PageTier[];
  exceptions: string[];
}

/** All that depends on the context. */
export interface Verdicts {
  /** An index of `lists`: what a runner or brief adds. */
  injected: number;
  /** By rule. One that is prose only, with no conflict and no measurement, is absent. */
  answers: Record<number, PageAnswers>;
  findings: PageFinding[];
  /** Findings that the baseline or a comment hides. */
  hidden: number;
  orders: PageOrder[];
  /** A sentence, where the orders do not simply apply in turn. */
  orderNote?: string;
  unranked: PageMember[];
}

export interface PageControl extends Place {
  id: string;
  mode: string;
  guards: string;
  contexts: string[];
}

export interface PageDecision {
  time: string;
  host: string;
  moment: Moment;
  tool?: string;
  verdict: Decision['verdict'];
  control?: string;
  subject?: string;
}

export interface PageHandOff {
  status: 'pending' | 'overdue' | 'cannot-tell';
  time: string;
  dueBy: string;
  commit: string;
  branch?: string;
  owner?: string;
}

/** A sentence that a hook can say to the agent. */
export interface Speech {
  /** An index of `rules`. */
  rule: number;
  hook: Place;
  event: string;
  hosts: string[];
}

export interface PageData {
  /** The repository's folder. */
  name: string;
  version: string;
  repoOnly: boolean;
  /** The checks, the order, hooks' messages and the other start folders are still to come. */
  isDraft: boolean;
  /** What could not be read, in sentences. */
  notices: string[];
  /** Where the page opens, unless its link says otherwise. */
  opening: { start: string; file: string };
  hosts: PageHost[];
  /** The folders that a host can be started in. */
  folders: string[];
  /** The repository's files, in groups whose members load the same text. */
  fileGroups: string[][];
  /** Each with an index of `verdicts`. The first holds now. */
  contexts: { name: string; verdicts: number }[];
  verdicts: Verdicts[];
  rules: PageRule[];
  sources: PageSource[];
  omissions: PageOmission[];
  lists: number[][];
  setups: PageSetup[];
  speech: Speech[];
  measurements: PageMeasurement[];
  controls: PageControl[];
  /** Newest first. */
  decisions: PageDecision[];
  /** Those not yet seen on the remote, newest first. */
  handOffs: PageHandOff[];
}

export type Destination = 'project' | 'user' | 'delete' | { folder: string };

export interface MoveRequest extends Place {
  /** The rule as the page shows it, so that another rule on that line is not moved instead. */
  text: string;
  to: Destination;
}

export interface MovePreview {
  id: string;
  diffs: { file: string; change: 'new' | 'changed' | 'deleted'; lines: string[] }[];
  notes: string[];
}
