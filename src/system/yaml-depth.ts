import { Lexer } from 'yaml';

export const MAX_YAML_DEPTH = 32;

/**
 * The offset at which brackets, or the collections that start on one line, pass the limit. The parser recurses, and
 * near the end of the stack it can abort the whole process, so depth is measured on tokens first.
 */
export function tooDeepAt(text: string): number | undefined {
  let [offset, brackets, onLine] = [0, 0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') brackets++;
    else if (token === ']' || token === '}') brackets = Math.max(0, brackets - 1);
    else if (token.endsWith('\n')) onLine = 0;
    else if (brackets === 0 && ['-', '?', ':'].includes(token)) onLine++;
    if (brackets + onLine > MAX_YAML_DEPTH) return offset;
    // The lexer adds one-character marks of its own, all of them control characters.
    if (!['\u0002', '\u0018', '\u001F'].includes(token)) offset += token.length;
  }
  return undefined;
}
