import { isRecord, stringAt, valueAt } from '../../system/values.ts';
import { offsetsOf, type Replacement, requireMatches, unpredictable, withLf, withLineEnd } from '../hooks/replace.ts';
import type { Payload } from '../protocol.ts';

const straightened = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** Writes the quotes of `text` in the style of the text that it replaces. */
function curledLike(model: string, text: string): string {
  return text.replace(/["']/g, (quote, at: number) => {
    const [opening, closing] = quote === '"' ? ['“', '”'] : ['‘', '’'];
    if (!model.includes(opening) && !model.includes(closing)) return quote;
    return at === 0 || /[\s([{—–]/.test(text.charAt(at - 1)) ? opening : closing;
  });
}

/** Turns rising offsets in the LF form of `text` into offsets in `text`. */
function offsetMapper(text: string): (offset: number) => number {
  const pairs = offsetsOf(text, '\r\n');
  let passed = 0;
  return (offset) => {
    while ((pairs[passed] ?? Infinity) < offset + passed) passed++;
    return offset + passed;
  };
}

const isMostlyCrlf = (text: string): boolean => offsetsOf(text, '\r\n').length * 2 > offsetsOf(text, '\n').length;

/** The file after an Edit. Lines that the edit does not touch keep their own line ends. */
export function editedText(before: string | undefined, replacement: Replacement): string {
  const { to, all } = replacement;
  if (replacement.from === '') return to;
  if (before === undefined) throw unpredictable('the file does not exist');
  const [text, from] = [withLf(before), withLf(replacement.from)];
  const at = text.includes(from) ? text.indexOf(from) : straightened(text).indexOf(straightened(from));
  const found = at === -1 ? from : text.slice(at, at + from.length);
  requireMatches(offsetsOf(text, found).length, all);

  const removed = to === '' && !found.endsWith('\n') && text.includes(`${found}\n`) ? `${found}\n` : found;
  const added = withLineEnd(found === from ? to : curledLike(found, to), isMostlyCrlf(before) ? '\r\n' : '\n');
  const original = offsetMapper(before);
  let result = '';
  let kept = 0;
  for (const offset of offsetsOf(text, removed)) {
    result += before.slice(kept, original(offset)) + added;
    kept = original(offset + removed.length);
  }
  return result + before.slice(kept);
}

function parseNotebook(text: string | undefined): { notebook: Payload; cells: unknown[] } {
  try {
    const notebook: unknown = JSON.parse(text ?? '');
    if (isRecord(notebook) && Array.isArray(notebook['cells'])) return { notebook, cells: notebook['cells'] };
  } catch {
    // Reported below, like any other file that holds no cells.
  }
  throw unpredictable('the file is not a notebook');
}

function cellIndex(cells: readonly unknown[], id: string): number {
  const byId = cells.findIndex((cell) => valueAt(cell, 'id') === id);
  const index = byId === -1 ? Number(/^cell-(\d+)$/.exec(id)?.[1]) : byId;
  if (index < cells.length) return index;
  throw unpredictable('the notebook has no such cell');
}

const NOT_RUN = { execution_count: null, outputs: [] };
// The host draws an inserted cell's id at random.
const NEW_CELL_ID = '00000000';

/** The notebook after a NotebookEdit. */
export function editedNotebook(before: string | undefined, input: Payload): string {
  const { notebook, cells } = parseNotebook(before);
  const [id, mode, source] = [stringAt(input, 'cell_id'), input['edit_mode'], input['new_source']];
  const index = id === undefined ? -1 : cellIndex(cells, id);
  const cell = cells[index];
  const type = input['cell_type'] ?? (mode === 'insert' ? 'code' : valueAt(cell, 'cell_type'));
  const outputs = type === 'code' ? NOT_RUN : {};
  if (mode === 'insert')
    cells.splice(index + 1, 0, { cell_type: type, id: NEW_CELL_ID, source, metadata: {}, ...outputs });
  else if (!isRecord(cell)) throw unpredictable('the call names no cell');
  else if (mode === 'delete') cells.splice(index, 1);
  else cells[index] = { ...cell, cell_type: type, source, ...outputs };
  return JSON.stringify(notebook, undefined, 1);
}
