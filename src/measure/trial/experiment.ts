import os from 'node:os';
import path from 'node:path';
import { stopEslintServers } from '../../gate/content/eslint/client.ts';
import type { Host } from '../../hosts/host.ts';
import { installedPath } from '../../system/installation.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { peekText } from '../../system/text.ts';
import { memoize } from '../../system/values.ts';
import { counted, listed } from '../../system/words.ts';
import { writeFiles } from '../../workspace/scratch.ts';
import { instructionFileOf } from '../runner/agent.ts';
import type { Arm, Experiment, RunPlace } from '../runner/experiment.ts';
import { fingerprint } from '../runner/plan.ts';
import { definitionOf, type Trial, type TrialArm, TRIAL_FILE, TRIAL_FOLDER } from './definition.ts';
import { giveLauncher, installGate, warmUpGate } from './gate.ts';
import type { Judge, Meter } from './judge.ts';
import type { Design, Score } from './records.ts';
import { rehearsalOf } from './rehearsal.ts';
import { type Cell, scoreRun } from './score.ts';
import { applyOverlay, forgetHistory, originOf, prepareTree } from './tree.ts';

/** What an arm lacks, without which it would silently be the same as `none`. */
export function lackOf(arm: TrialArm, { fixtures, conventions }: Trial, host: Host | undefined): string | undefined {
  if (arm.conventions && conventions === undefined) return `\`conventions\` in ${TRIAL_FILE}`;
  const unmended = fixtures.find(({ seedFree }) => !seedFree);
  if (arm.seedFree && unmended) return `\`seedFree\` in the fixture ${unmended.name}`;
  return arm.gate && !host ? '--host, to know how the agent calls hooks' : undefined;
}

function stopwatch(): { meter: Meter; ms: () => number } {
  let ms = 0;
  const meter: Meter = (work) => {
    const began = performance.now();
    return work.finally(() => (ms += performance.now() - began));
  };
  return { meter, ms: () => Math.round(ms) };
}

async function setUp({ trial, arm, fixture, start }: Cell, { machine, checkout, host }: RunPlace, meter: Meter) {
  prepareTree(trial, checkout, start, arm.ownSetup);
  if (arm.conventions) {
    const name = instructionFileOf(host);
    const own = peekText(machine.fs, path.join(checkout, name));
    applyOverlay(checkout, { [name]: [own, trial.conventions].filter(Boolean).join('\n') });
  }
  forgetHistory(checkout, machine.env);
  if (!host || !(arm.gate || arm.ownSetup)) return;
  if (arm.gate) {
    await installGate(machine, host, trial, arm.gate);
    await meter(warmUpGate(machine, trial, fixture.seed));
  } else {
    giveLauncher(machine);
  }
  writeFiles(machine.home, host.hooks.approval?.(machine) ?? {});
}

const nameOf = ({ arm, fixture }: Cell): string => `${arm.name}/${fixture.name}`;

function runnerArm(cell: Cell): Arm<Score> {
  const { trial, arm, fixture } = cell;
  const watchOf = memoize((_checkout: string) => stopwatch());
  return {
    name: nameOf(cell),
    prompt: fixture.task,
    origin: originOf(trial),
    env: arm.env,
    hostArgs: arm.args,
    // In every arm, so that the host starts alike in all. Those without hooks simply have none to run.
    hooks: true,
    setUp: (place) => setUp(cell, place, watchOf(place.checkout).meter),
    rehearse: (repeat) => rehearsalOf(cell, repeat),
    async score(run) {
      const { meter, ms } = watchOf(run.checkout);
      await stopEslintServers(run.machine, run.checkout);
      return { ...(await scoreRun(cell, run, meter)), checkingMs: ms() };
    },
  };
}

/** Every arm on every fixture. `records` is the folder that the results go to, which an agent must not read either. */
export function experimentOf(
  machine: Machine,
  trial: Trial,
  judge: Judge,
  records: string | undefined,
): Experiment<Design, Score> {
  const folders = [path.join(trial.root, TRIAL_FOLDER), installedPath('examples', 'trial'), records ?? []].flat();
  const real = (folder: string) => machine.fs.realPath(folder) ?? folder;
  const scratch = real(machine.env['TMPDIR'] || os.tmpdir());
  const harness = {
    // A folder that holds the project or the scratch folders also holds what any run may read.
    folders: folders.map(real).filter((folder) => ![trial.root, scratch].some((open) => isInside(folder, open))),
    telltales: trial.fixtures.flatMap(({ telltale }) => telltale ?? []),
  };
  const cells = trial.arms.flatMap((arm) =>
    trial.fixtures.map((fixture): Cell => {
      const start = { ...(arm.seedFree && fixture.seedFree), ...arm.files };
      return { trial, arm, fixture, start, judge, harness };
    }),
  );
  return {
    kind: 'trial',
    design: {
      commit: trial.commit,
      definition: fingerprint(definitionOf(trial)),
      cells: cells.map((cell) => ({
        name: nameOf(cell),
        arm: cell.arm.name,
        fixture: cell.fixture.name,
        kind: cell.fixture.kind,
      })),
    },
    arms: cells.map(runnerArm),
    armsInWords: `${listed(trial.arms.map(({ name }) => name))}, on ${counted(trial.fixtures.length, 'fixture')}`,
  };
}
