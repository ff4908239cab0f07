import fs from 'node:fs';
import path from 'node:path';
import type { HostRequest } from '../../hosts/driver.ts';
import { withSignedInHome } from '../../hosts/headless/account.ts';
import { withEmptyHome } from '../../hosts/headless/run.ts';
import type { Host } from '../../hosts/host.ts';
import type { Agent } from '../../model/run.ts';
import { disk } from '../../system/file-system.ts';
import type { Machine } from '../../system/machine.ts';
import { assertClean, commitAll, makeCheckout } from '../../workspace/checkout.ts';
import { withHome } from '../../workspace/home.ts';
import { withScratch, writeFiles } from '../../workspace/scratch.ts';
import { endStrays } from '../../workspace/strays.ts';
import { drivenHostOf, hostOf } from './agent.ts';
import type { Arm, RunPlace } from './experiment.ts';

export interface PreparedRun extends RunPlace {
  base: string;
  request: HostRequest;
  approximations: string[];
}

interface Setting {
  machine: Machine;
  agent: Agent;
  rehearsal: boolean;
}

function homeFor({ machine, rehearsal }: Setting, host: Host | undefined, home: string): RunPlace['machine'] {
  if (!host?.driver) return withHome(machine, home);
  return rehearsal ? withEmptyHome(host, machine, home) : withSignedInHome(host, machine, home);
}

const joined = (texts: readonly (string | undefined)[]): string => texts.filter(Boolean).join('\n');

/** Each layer goes to its real place if a run has one, else to the nearest that it has. */
function placeLayers(arm: Arm<unknown>, { machine, host }: RunPlace, agent: Agent) {
  const { prompt, managedText, managedTextName = "The organisation's text", userText } = arm;
  const managedPlace = drivenHostOf(agent)?.driver?.systemTextGoes;
  const personal = joined([managedPlace ? undefined : managedText, userText]);
  const userFile = host?.loader.userFile(machine);
  if (personal && userFile) writeFiles(machine.home, { [userFile]: personal });
  const fallback = userFile ? 'at the head of the personal file' : 'at the head of the prompt';
  return {
    prompt: userFile ? prompt : joined([personal, prompt]),
    systemText: managedPlace && managedText,
    approximations: [
      ...(managedText ? [`${managedTextName} is approximated: it was put ${managedPlace ?? fallback}.`] : []),
      ...(userText && !userFile ? [`The user's text is approximated: it was put ${fallback}.`] : []),
    ],
  };
}

/** Lends `work` a clean checkout and a home of its own, set up for `arm`. */
export function withPreparedRun<Result>(
  setting: Setting,
  arm: Arm<unknown>,
  work: (prepared: PreparedRun) => Promise<Result>,
): Promise<Result> {
  return withScratch(setting.machine, async (folder) => {
    const [checkout, aside] = [path.join(folder, 'project'), path.join(folder, 'aside')];
    const host = hostOf(setting.agent);
    const home = homeFor(setting, host, path.join(folder, 'home'));
    const machine = {
      ...home,
      fs: disk,
      cwd: path.join(checkout, arm.startIn ?? ''),
      env: { ...home.env, ...arm.env },
    };
    const place = { machine, checkout, aside, host };
    try {
      let base = makeCheckout(checkout, machine.env, arm.origin);
      for (const needed of [aside, machine.cwd]) fs.mkdirSync(needed, { recursive: true });
      const { approximations, ...texts } = placeLayers(arm, place, setting.agent);
      if (arm.setUp) {
        await arm.setUp(place);
        base = commitAll(checkout, machine.env);
      }
      assertClean(checkout, machine.env);
      const request = {
        ...texts,
        tools: 'workspace',
        inert: !arm.hooks,
        model: setting.agent.model,
        args: arm.hostArgs,
      } as const;
      return await work({ ...place, base, request, approximations });
    } finally {
      endStrays(folder);
    }
  });
}
