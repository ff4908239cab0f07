import path from 'node:path';
import { driverOf, hostVersion, withEmptyHome } from '../../hosts/headless/run.ts';
import type { Host } from '../../hosts/host.ts';
import { type Played, playScript } from '../../hosts/stand-in/play.ts';
import { step } from '../../hosts/stand-in/script.ts';
import type { Hook } from '../../model/hook.ts';
import { numberLines, type Source } from '../../model/source.ts';
import type { Project } from '../../stack/project.ts';
import { resolveStack } from '../../stack/resolve.ts';
import { RuleholdError } from '../../system/errors.ts';
import { frozen, type Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { peekText } from '../../system/text.ts';
import { makeCheckout } from '../../workspace/checkout.ts';
import { withScratch } from '../../workspace/scratch.ts';
import { type Candidate, compareSent, type Mismatch } from './compare.ts';
import { mirrorFor, type MirroredMachine } from './mirror.ts';

export interface Difference extends Mismatch {
  when: 'start' | 'read';
}

export interface Verification {
  host: string;
  name: string;
  /** The installed version. */
  version: string;
  /** The version that rulehold's prediction was written from. */
  observedVersion?: string;
  /** How much was predicted. */
  predicted: { files: number; lines: number };
  differences: Difference[];
  /** Files that load in the user's own folders and not in the scratch copy, or the reverse. */
  unchecked: { file: string }[];
}

const TIMEOUT_MS = 120_000;

/** The hooks that a verification may start: only an organisation can switch these off. */
export const unstoppableHooks = ({ machine }: Project, host: Host): Hook[] =>
  host.hooks.discover(machine).hooks.filter(({ layer, inactive }) => layer === 'managed' && !inactive);

async function listen(host: Host, machine: Machine, reading: readonly string[]): Promise<Played> {
  const played = await playScript(host, machine, reading.map(step.read), {
    tools: 'read',
    inert: true,
    timeoutMs: TIMEOUT_MS,
  });
  if (played.requests.length > reading.length) return played;
  const cause = played.ending === 'timed-out' ? `It took over ${TIMEOUT_MS / 1000} seconds.` : played.error;
  throw new RuleholdError(`${host.name} did not get as far as its model. ${cause ?? ''}`.trim(), {
    remedy: `Check that it starts in this folder: \`rulehold show --host ${host.id}\` names broken settings.`,
  });
}

/** What the host says by itself, so that a line that a user's file shares with it is not taken for the user's. */
async function hostsOwnText(host: Host, machine: Machine, scratch: string): Promise<string> {
  const cwd = path.join(scratch, 'empty');
  makeCheckout(cwd, machine.env, {});
  return (await listen(host, { ...withEmptyHome(host, machine, path.join(scratch, 'empty-home')), cwd }, [])).start;
}

const filesOf = (sources: readonly Source[]): Set<string> =>
  new Set(sources.filter(({ kind }) => kind !== 'injected').map(({ file }) => file));

/** The prediction is made in the copy, where folders list their files in the order that the host meets them. */
function predict(host: Host, { machine, mirror, reading }: MirroredMachine) {
  const loading = host.loader.load(frozen(machine));
  const candidates = mirror.files.flatMap((file): Candidate[] => {
    const text = reading.includes(file) ? undefined : peekText(machine.fs, file);
    return text === undefined ? [] : [{ file, lines: numberLines(text) }];
  });
  return { start: loading.start.sources, read: loading.afterReading(reading).sources, candidates };
}

/** Runs the installed host on a scratch copy of the user's files, and compares what it sends with the prediction. */
export async function verifyHost(project: Project, host: Host, reading: readonly string[]): Promise<Verification> {
  const { surroundings } = driverOf(host);
  const pinned = surroundings.pinnedProvider?.(project.machine);
  if (pinned) {
    throw new RuleholdError(
      `This managed setting sends ${host.name} to a real provider, where a run could spend tokens.`,
      {
        ...pinned,
        remedy: 'Verify on a machine without it.',
      },
    );
  }
  const version = await hostVersion(host, project.machine);
  const stack = resolveStack(project, host, reading);
  return withScratch(project.machine, async (scratch) => {
    const copy = mirrorFor(project, host, stack, scratch);
    const { outside } = copy.mirror;
    const original = (file: string) => outside(file.replace(surroundings.folderNameOf?.(copy.mirror.root) ?? '', ''));
    const { start, read, candidates } = predict(host, copy);
    const played = await listen(host, copy.machine, copy.reading);

    const compare = (hostsOwn?: string): Difference[] => [
      ...compareSent(start, played.start, candidates, hostsOwn).map((one) => ({ ...one, when: 'start' as const })),
      ...compareSent(read, played.later, candidates, hostsOwn).map((one) => ({ ...one, when: 'read' as const })),
    ];
    const first = compare();
    const hasExtras = first.some(({ kind }) => kind === 'not-predicted');
    const differences = hasExtras ? compare(await hostsOwnText(host, copy.machine, scratch)) : first;

    const [real, copied] = [filesOf(stack.sent), [...filesOf([...start, ...read])]];
    const onlyInCopy = copied.filter((file) => isInside(scratch, file) && !real.has(original(file)));
    const inCopy = new Set(copied.map(original));
    const unchecked = [...[...real].filter((file) => !inCopy.has(file)), ...onlyInCopy.map(original)];
    const lines = [...start, ...read].flatMap((source) => source.lines).filter(({ text }) => text.trim() !== '');
    return {
      host: host.id,
      name: host.name,
      version,
      observedVersion: host.observedVersion,
      predicted: { files: inCopy.size, lines: lines.length },
      differences: differences.map((one) => ({ ...one, file: original(one.file), text: outside(one.text) })),
      unchecked: unchecked.map((file) => ({ file })),
    };
  });
}
