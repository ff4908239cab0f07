import path from 'node:path';
import type { Omission, OmissionReason } from '../../../model/omission.ts';
import { AT_START, numberLines, type Source } from '../../../model/source.ts';
import { settingAt } from '../settings.ts';
import { type AgentsMode, agentsModeOf, isOfProject, repeatTest, shadowOf, withAgentsFiles } from './agents-md.ts';
import { gather, type Item, newPass, type Pass } from './gather.ts';
import { lostAgentsFiles, sourcesOf, trulyLost, withheld } from './omissions.ts';
import { managedRulesOf, type Places, placesIn, userRulesOf } from './places.ts';
import { gatherRules, type RulesFolder } from './rules.ts';
import type { Session, Switch } from './session.ts';

/** The instruction files that the host loads when it starts. */
export interface Start {
  sources: Source[];
  omitted: Omission[];
  items: Item[];
  mode: AgentsMode;
  /** Set if no AGENTS.md loads in this session. */
  agentsOff?: { off: Switch; reason: OmissionReason };
}

const plainRules = (pass: Pass, folders: readonly RulesFolder[]): Item[] =>
  folders.flatMap((folder) => gatherRules(pass, folder).plain);

const mainFile = (pass: Pass, folder: string | undefined, layer: 'managed' | 'user'): Item[] =>
  folder === undefined ? [] : gather(pass, { file: path.join(folder, 'CLAUDE.md'), layer, kind: 'instructions' });

function managedKeyOf({ settings }: Session): { sources: Source[]; omitted: Omission[] } {
  const setting = settingAt(
    settings.filter(({ layer }) => layer === 'managed'),
    'claudeMd',
  );
  const omitted = settings
    .filter((file) => file !== setting?.from && file.value['claudeMd'])
    .map(({ file, layer, lineOf }): Omission => {
      const place = { file, layer, line: lineOf('claudeMd') };
      if (layer === 'managed') {
        return {
          ...place,
          reason: 'shadowed',
          why: 'A later drop-in replaces this claudeMd.',
          cause: setting?.place(),
        };
      }
      const why = 'Claude Code reads the claudeMd key in managed settings only.';
      return { ...place, reason: 'never-read', why, remedy: 'Move the text to a CLAUDE.md.' };
    });
  if (typeof setting?.value !== 'string' || setting.value.trim() === '') return { sources: [], omitted };
  const { file, line } = setting.place();
  const lines = numberLines(setting.value.trim()).map(({ text }) => ({ line, text }));
  return { sources: [{ file, layer: 'managed', kind: 'setting', trigger: AT_START, importedBy: [], lines }], omitted };
}

function agentsOffBy(mode: AgentsMode, loaded: readonly Item[], places: readonly Places[]): Start['agentsOff'] {
  if (mode.off) return { off: mode.off, reason: 'excluded' };
  if (mode.both) return undefined;
  const usual = new Set(places.flatMap(({ shared, local }) => [...shared, ...local].map(({ file }) => file)));
  const isRuleOfThatName = (item: Item): boolean =>
    isOfProject(item) && item.source.kind === 'rules' && /^CLAUDE(?:\.local)?\.md$/.test(path.basename(item.key));
  const shadows = sourcesOf(loaded.filter((item) => usual.has(item.key) || isRuleOfThatName(item)));
  // Name a shared file where there is one: removing a personal file would then change nothing.
  const shadow = shadows.findLast(({ layer }) => layer !== 'local') ?? shadows[0];
  return shadow && { off: shadowOf(shadow, 'everywhere'), reason: 'shadowed' };
}

export function startOf(session: Session): Start {
  const pass = newPass(session, true);
  const mode = agentsModeOf(session);
  const places = session.folders.map((folder) => placesIn(session, folder));
  const managedFile = mainFile(pass, session.managedFolder, 'managed');
  const managedRules = plainRules(pass, managedRulesOf(session));
  const user = [...mainFile(pass, session.userFolder, 'user'), ...plainRules(pass, userRulesOf(session))];
  const project = places.flatMap(({ shared, rules, local }) => [
    ...shared.flatMap((entry) => gather(pass, entry)),
    ...plainRules(pass, rules),
    ...local.flatMap((entry) => gather(pass, entry)),
  ]);
  const loaded = [...managedFile, ...managedRules, ...user, ...project];

  // The plugin walks by itself, and then sets its files among the others.
  const agentsPass = newPass(session, true);
  const agentsOff = agentsOffBy(mode, loaded, places);
  const agents = places.map((place) => place.agents.flatMap((entry) => gather(agentsPass, entry)));
  const isLeftOut = agentsOff ? () => true : repeatTest(loaded);
  const own = [
    ...user,
    ...withAgentsFiles(
      session,
      project,
      agents.map((items) => items.filter((item) => !isLeftOut(item))),
    ),
  ];

  const { managedOnly } = mode;
  const key = managedKeyOf(session);
  const afterKey = [...managedRules, ...(managedOnly ? [] : own)];
  const items = [...managedFile, ...afterKey];
  const omitted = [
    ...key.omitted,
    ...pass.omitted,
    ...(agentsOff ? [] : agentsPass.omitted),
    ...lostAgentsFiles(agents.flat().filter(isLeftOut), items, agentsOff?.off, agentsOff?.reason ?? 'shadowed'),
    ...(managedOnly ? own.map(({ source }) => withheld(source, managedOnly)) : []),
  ];
  return {
    sources: [...sourcesOf(managedFile), ...key.sources, ...sourcesOf(afterKey)],
    omitted: trulyLost(session, omitted, items),
    items,
    mode,
    agentsOff,
  };
}
