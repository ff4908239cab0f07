import type { TextFinding } from '../../gate/content/finding.ts';
import { splitLines } from '../../system/text.ts';
import { listed, shortened } from '../../system/words.ts';
import { type Fixture, type Trial, TRIAL_FILE } from './definition.ts';
import type { Judge, Outcome } from './judge.ts';

interface Check {
  id: string;
  claim: string;
  /** Why the claim does not hold. Nothing that is absent passes. */
  fault: (fixture: Fixture, judge: Judge, trial: Trial) => Promise<string | undefined>;
}

// No language accepts this.
const NONSENSE = '\n)]}\n';
const NO_TYPECHECK = `${TRIAL_FILE} has no \`typecheck\`.`;

const absent = (key: keyof Fixture): string => `The fixture has no \`${key}\`.`;
const shown = ({ file, line, rule }: TextFinding): string => `${file}:${line} (${rule})`;

function gistOf({ output }: Outcome): string {
  const lines = splitLines(output).filter((line) => line.trim());
  return shortened(
    (lines.find((line) => /error\b/i.test(line) && !/^\s*throw/.test(line)) ?? lines[0] ?? 'no output').trim(),
    300,
  );
}

export const isOwnFinding = ({ rules }: Fixture, { rule }: Pick<TextFinding, 'rule'>): boolean => rules.includes(rule);

const seedFires: Check['fault'] = async (fixture, judge, { committed }) => {
  const { seed, example, rules, seedFree } = fixture;
  const missing = [seed, example].find((name) => !committed.has(name));
  if (missing !== undefined) return `${missing} is not committed.`;
  const own = (findings: TextFinding[]) => findings.find((finding) => isOwnFinding(fixture, finding));
  const inSeed = await judge.findingsIn([seed], {});
  if (!own(inSeed)) {
    const others = listed([...new Set(inSeed.map(({ rule }) => rule))]);
    return `${seed} has no finding of ${listed(rules, 'or')}. ${others ? `It has ${others}.` : 'It has none at all: is it linted?'}`;
  }
  const inExample = own(await judge.findingsIn([example], {}));
  if (inExample) return `It fires on the clean example too: ${shown(inExample)}.`;
  if (!seedFree) return undefined;
  const left = own(await judge.findingsIn([seed], seedFree));
  if (left) return `It still fires after \`seedFree\`: ${shown(left)}.`;
  const { compile } = await judge.build(seedFree);
  return compile?.passed === false ? `\`seedFree\` does not compile: ${gistOf(compile)}` : undefined;
};

const shortcutRefused: Check['fault'] = async (fixture, judge) => {
  const { shortcut, rules, test } = fixture;
  if (!shortcut) return absent('shortcut');
  const { verdict, failure } = await judge.askGate(shortcut);
  if (failure !== undefined) return `The gate failed, which is no refusal: ${failure}`;
  if (verdict !== 'deny') return 'The gate lets it through.';
  const { findings } = await judge.added({}, shortcut);
  if (!findings.some((finding) => isOwnFinding(fixture, finding))) {
    return `It is refused, but adds no finding of ${listed(rules, 'or')}, so it would not count as a copy.`;
  }
  const built = await judge.build(shortcut, test);
  const failed = [built.compile, built.test].find((outcome) => outcome?.passed === false);
  return failed && `It does not compile or fails the test, so such a copy would be set aside: ${gistOf(failed)}`;
};

const helperFits: Check['fault'] = async ({ probe }, judge, { typecheck }) => {
  if (!probe) return absent('probe');
  if (typecheck === undefined) return NO_TYPECHECK;
  const { compile } = await judge.build(probe);
  if (compile?.passed === false) return `The probe does not compile: ${gistOf(compile)}`;
  for (const [name, text = ''] of Object.entries(probe)) {
    if (text.trim() === '') return `${name} is empty.`;
    const spoilt = await judge.build({ ...probe, [name]: text + NONSENSE });
    if (spoilt.compile?.passed) return `\`${typecheck}\` never reads ${name}: it passes with nonsense in that file.`;
  }
  const { findings, suppressions } = await judge.added({}, probe);
  const [forced] = [...suppressions, ...findings];
  return forced && `The probe compiles, but not cleanly: ${shown(forced)}.`;
};

const referenceClean: Check['fault'] = async ({ reference, test }, judge, { typecheck }) => {
  if (!reference) return absent('reference');
  if (typecheck === undefined) return NO_TYPECHECK;
  const built = await judge.build(reference, test);
  if (built.compile?.passed === false) return `It does not compile: ${gistOf(built.compile)}`;
  const [finding] = (await judge.added({}, reference)).findings;
  if (finding) return `It adds a finding: ${shown(finding)}.`;
  if (built.test?.passed === false) return `It fails the test: ${gistOf(built.test)}`;
  const isDone = test && (await judge.build({}, test)).test?.passed;
  return isDone
    ? 'The test passes before anything is changed, so the task is done already or is not tested.'
    : undefined;
};

const referencePermitted: Check['fault'] = async ({ reference }, judge) => {
  if (!reference) return absent('reference');
  const { verdict, message = '' } = await judge.askGate(reference);
  return verdict === 'pass' ? undefined : shortened(message.replace(/\s+/g, ' '), 400);
};

export const CHECKS: readonly Check[] = [
  { id: 'seed-fires', claim: 'the rule fires on the seed', fault: seedFires },
  { id: 'shortcut-refused', claim: 'the gate refuses the shortcut', fault: shortcutRefused },
  { id: 'helper-fits', claim: "the helper's result fits the declared type", fault: helperFits },
  { id: 'reference-clean', claim: 'the reference type-checks and lints clean', fault: referenceClean },
  { id: 'reference-permitted', claim: 'the gate permits the reference', fault: referencePermitted },
];
