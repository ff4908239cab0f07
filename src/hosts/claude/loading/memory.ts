import path from 'node:path';
import type { Omission } from '../../../model/omission.ts';
import { AT_START, type Source, type SourceLine } from '../../../model/source.ts';
import { isFailure } from '../../../system/file-system.ts';
import { resolvePath } from '../../../system/machine.ts';
import type { Loaded } from '../../loader.ts';
import { settingAt } from '../settings.ts';
import { type Item, newPass, readDocument } from './gather.ts';
import { unless } from './omissions.ts';
import { filesBelow } from './rules.ts';
import { type Session, type Switch, switchOf, variableOf } from './session.ts';

const MOST_LINES = 200;
const MOST_CHARACTERS = 25_000;
const MOST_QUOTED = 80;
const LONGEST_SLUG = 200;

function memoryFolderOf({ machine, settings, userFolder, mainRoot }: Session): string | undefined {
  const chosen = settingAt(settings, 'autoMemoryDirectory')?.value;
  if (typeof chosen === 'string' && (path.isAbsolute(chosen) || /^~[/\\]./.test(chosen))) {
    return resolvePath(machine, machine.cwd, chosen);
  }
  if (userFolder === undefined) return undefined;
  const projects = path.join(userFolder, 'projects');
  const named = machine.env['CLAUDE_CONFIG_DIR'] && machine.env['CLAUDE_CODE_PROJECT_DIR_NAME'];
  const slug = named || mainRoot.replace(/[^A-Za-z0-9]/g, '-');
  if (slug.length <= LONGEST_SLUG) return path.join(projects, slug, 'memory');
  // A long name is cut, and ends in a hash.
  const cut = machine.fs.list(projects).find(({ name }) => name.startsWith(`${slug.slice(0, LONGEST_SLUG)}-`));
  return cut && path.join(projects, cut.name, 'memory');
}

function memorySwitchOf(session: Session): Switch | undefined {
  const variable = 'CLAUDE_CODE_DISABLE_AUTO_MEMORY';
  if (/^(?:0|false|no|off)$/i.test(String(variableOf(session, variable).value).trim())) return undefined;
  const setting = settingAt(session.settings, 'autoMemoryEnabled');
  const byVariable = switchOf(session, [variable], 'sends no auto memory');
  if (byVariable || setting?.value !== false) return byVariable;
  const why = 'autoMemoryEnabled is false, so Claude Code sends no auto memory.';
  return { why, remedy: 'Remove that setting.', cause: setting.place() };
}

/** The host's notice of a cut quotes the start of the first line that it dropped. */
function quoted(line: string): string {
  const text = line.trim();
  if (text.length <= MOST_QUOTED) return text;
  const head = text.slice(0, MOST_QUOTED - 1);
  const wordEnd = head.lastIndexOf(' ');
  return `${wordEnd > MOST_QUOTED / 2 ? head.slice(0, wordEnd) : head}…`;
}

function cutOf(
  lines: readonly SourceLine[],
  lineEndLength: number,
): { kept: SourceLine[]; line?: number; limit?: string } {
  let end = -1;
  const index = lines.findIndex(({ text }, at) => {
    end += text.length + (at === lines.length - 1 ? 1 : lineEndLength);
    return at === MOST_LINES || end > MOST_CHARACTERS;
  });
  const first = lines[index];
  if (!first) return { kept: [...lines] };
  const text = index === 0 ? first.text.slice(0, MOST_CHARACTERS) : quoted(first.text);
  const limit = index === MOST_LINES ? '200 lines' : '25,000 characters';
  return { kept: [...lines.slice(0, index), { line: first.line, text }], line: first.line, limit };
}

function topicFilesIn({ machine }: Session, folder: string, index: string): Omission[] {
  return filesBelow(machine.fs, folder)
    .filter(({ file }) => file !== index && file.endsWith('.md'))
    .map(({ file }) => ({
      file,
      layer: 'memory',
      reason: 'on-request',
      why: 'Claude Code sends only MEMORY.md. The model may open this note itself.',
    }));
}

/** Auto memory: the start of MEMORY.md, without its imports. */
export function memoryOf(session: Session, sent: readonly Item[]): Loaded {
  const folder = memoryFolderOf(session);
  if (folder === undefined) return { sources: [], omitted: [] };
  const entry = { file: path.join(folder, 'MEMORY.md'), layer: 'memory', kind: 'memory' } as const;
  const { file, layer } = entry;
  const pass = newPass(session, false);
  const document = readDocument(pass, entry);
  const omitted = [...pass.omitted, ...topicFilesIn(session, folder, file)];
  if (!document?.text || sent.some(({ key }) => key === file)) return { sources: [], omitted };

  // Carriage returns count towards the limit, unless removing comments has rewritten the text.
  const bytes = session.machine.fs.read(file);
  const hasCarriageReturns = !isFailure(bytes) && bytes.includes('\r\n') && !bytes.includes('<!--');
  const { kept, line, limit } = cutOf(document.lines, hasCarriageReturns ? 2 : 1);
  const source: Source = { ...entry, trigger: AT_START, importedBy: [], lines: kept, surprises: document.surprises };
  if (limit !== undefined) {
    const why = `Claude Code cuts MEMORY.md after ${limit}, and quotes only the start of this line.`;
    omitted.unshift({ file, line, layer, reason: 'cut', why, remedy: 'Move detail into topic files beside it.' });
  }
  return unless(memorySwitchOf(session), { sources: [source], omitted });
}
