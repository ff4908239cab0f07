import path from 'node:path';
import type { Source } from '../../../model/source.ts';
import { isInside } from '../../../system/paths.ts';
import { settingAt } from '../settings.ts';
import type { Item } from './gather.ts';
import { ownSettings, type Session, type Switch } from './session.ts';

// AGENTS.md is the work of a built-in plugin, which has had two ids.
const PLUGIN_IDS = ['cc-plugin-agents-md@builtin', 'agents-md@builtin'];

export interface AgentsMode {
  /** Whether AGENTS.md loads beside a CLAUDE.md. */
  both?: boolean;
  /** Set if no AGENTS.md loads. */
  off?: Switch;
  /** Set if only managed text loads at the start. */
  managedOnly?: Switch;
}

export function agentsModeOf({ settings }: Session): AgentsMode {
  const enabled = PLUGIN_IDS.map((id) => settingAt(settings, 'enabledPlugins', id)).find(Boolean);
  if (enabled?.value === false) {
    const why = 'The built-in plugin that reads AGENTS.md is disabled, so Claude Code skips it.';
    return { off: { why, remedy: 'Remove that entry from enabledPlugins.', cause: enabled.place() } };
  }
  const own = ownSettings(settings);
  const mode = PLUGIN_IDS.map((id) => settingAt(own, 'pluginConfigs', id, 'options', 'instructionFiles')).find(Boolean);
  if (mode?.value !== 'claude-md' && mode?.value !== 'managed-only') {
    return { both: mode?.value === 'claude-md-and-agents-md' };
  }
  const why = `instructionFiles is "${mode.value}", so Claude Code skips it.`;
  const off = { why, remedy: 'Change or remove that setting.', cause: mode.place() };
  return mode.value === 'managed-only' ? { off, managedOnly: off } : { off };
}

export function shadowOf({ file }: Source, reach: 'everywhere' | 'beside'): Switch {
  const name = path.basename(file);
  return {
    why: `Claude Code reads no AGENTS.md ${reach === 'beside' ? 'in a folder that has a' : 'once it has loaded a'} ${name}.`,
    remedy: 'Import it with @AGENTS.md from a CLAUDE.md beside it.',
    cause: { file, line: 1 },
  };
}

export const isOfProject = ({ source: { layer } }: Item): boolean =>
  layer === 'project' || layer === 'nested' || layer === 'local';

/** The folder that the plugin takes a file to speak for. A linked rule counts where its target lies. */
function anchorOf({ machine }: Session, { key, source }: Item): string {
  const importer = source.importedBy[0]?.file;
  const isRule = importer?.includes(`${path.sep}${path.join('.claude', 'rules')}${path.sep}`);
  const top = (isRule && importer && machine.fs.realPath(importer)) || importer || key;
  const dotFolder = top.lastIndexOf(`${path.sep}.claude${path.sep}`);
  return dotFolder < 0 ? path.dirname(top) : top.slice(0, dotFolder) || path.sep;
}

/** Sets each folder's AGENTS.md files before the first file of a deeper folder. `agents` follows `session.folders`. */
export function withAgentsFiles(session: Session, items: readonly Item[], agents: readonly Item[][]): Item[] {
  const merged = [...items];
  for (const [index, folder] of session.folders.entries()) {
    const own = agents[index] ?? [];
    if (own.length === 0) continue;
    const deeper = merged.findIndex((item) => {
      const anchor = anchorOf(session, item);
      return anchor !== folder && isInside(folder, anchor);
    });
    merged.splice(deeper < 0 ? merged.length : deeper, 0, ...own);
  }
  return merged;
}

/** Tells whether the plugin takes a file for one that is already sent: by its path, or by a project file's text. */
export function repeatTest(sent: readonly Item[]): (item: Item) => boolean {
  const keys = new Set(sent.map(({ key }) => key));
  const texts = new Set(sent.filter(isOfProject).map(({ document }) => document.text));
  return ({ key, document }) => keys.has(key) || texts.has(document.text);
}
