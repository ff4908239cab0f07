import type { Host } from '../../hosts/host.ts';
import { type Script, step } from '../../hosts/stand-in/script.ts';
import { writeFiles } from '../../workspace/scratch.ts';
import type { Arm, EndedRun, Experiment } from '../runner/experiment.ts';
import { conflictParts } from './conflict.ts';
import type { LayerFile, ProbeDesign, ProbeScore } from './design.ts';
import { parseDetector, proseWidthOf } from './detectors.ts';
import { layersScript } from './layers.ts';
import { padded } from './padding.ts';
import { withoutRule } from './rule-text.ts';

/** The arm that every other is compared with. */
export const PLAIN = 'plain';

// No script can know how to follow a user's rule. This one exercises the checkout, the host and the detector.
const SOME_WORK: Script = [
  step.write('rehearsal.txt', 'A rehearsal.\n'),
  step.shell('git add --all && git commit --quiet --message Rehearse'),
];

async function scoreOf({ subjects }: ProbeDesign, run: EndedRun): Promise<ProbeScore> {
  const choices = subjects.flatMap((subject) => subject.choices);
  const verdicts = await Promise.all(choices.map(({ detect }) => parseDetector(detect).isFollowed(run)));
  const uses = (kind: string) => choices.some(({ detect }) => detect.replace(/^no-/, '').startsWith(`${kind}:`));
  const { changes, activity } = run;
  const acted = changes.diff !== '' || changes.commits.length > 0;
  const spoke = (uses('reply') && activity.replies.length > 0) || (uses('command') && activity.calls.length > 0);
  return {
    idle: !acted && !spoke,
    followed: subjects.map((subject) =>
      subject.choices.filter((choice) => verdicts[choices.indexOf(choice)]).map(({ label }) => label),
    ),
    width: uses('width') ? proseWidthOf(run) : undefined,
  };
}

function armWith(name: string, design: ProbeDesign, files: readonly LayerFile[], repository: string): Arm<ProbeScore> {
  const going = (place: LayerFile['goes']) => files.filter(({ goes }) => goes === place);
  const textsOf = (place: LayerFile['goes']) =>
    Object.fromEntries(going(place).map(({ file, text }) => [file.replace(/^~\//, ''), text]));
  const inHome = textsOf('home');
  return {
    name,
    prompt: design.prompt,
    origin: {
      commit: design.commit === undefined ? undefined : { repository, id: design.commit },
      files: textsOf('checkout'),
    },
    startIn: design.startIn,
    userText: going('personal')[0]?.text,
    managedText: going('added')
      .map(({ text }) => text)
      .join('\n'),
    managedTextName:
      design.kind === 'rules'
        ? `The text of ${going('added')
            .map(({ file }) => file)
            .join(', ')}`
        : undefined,
    setUp: going('home').length === 0 ? undefined : ({ machine }) => writeFiles(machine.home, inHome),
    rehearse: design.kind === 'layers' ? layersScript : () => SOME_WORK,
    score: (run) => scoreOf(design, run),
  };
}

/** The arms of a design. `repository` is the user's, which only a probe of their own rules uses. */
export function probeExperiment(
  design: ProbeDesign,
  repository: string,
  host: Host | undefined,
): Experiment<ProbeDesign, ProbeScore> {
  const { files, padding, control, subjects } = design;
  const choices = subjects.flatMap((subject) => subject.choices);
  const rulesIn = ({ file }: LayerFile) => choices.filter((choice) => choice.file === file).map(({ rule }) => rule);
  const toPad = files.findLast((file) => rulesIn(file).length > 0);
  const parts = design.kind === 'conflict' ? conflictParts(design, host) : {};
  const variants = {
    [PLAIN]: files,
    ...(padding > 0 && {
      padded: files.map((file) => (file === toPad ? { ...file, text: padded(file.text, padding) } : file)),
    }),
    ...(control && { control: files.map((file) => ({ ...file, text: rulesIn(file).reduce(withoutRule, file.text) })) }),
  };
  return {
    kind: 'probe',
    design,
    arms: Object.entries(variants).map(([name, own]) => ({ ...armWith(name, design, own, repository), ...parts })),
  };
}
