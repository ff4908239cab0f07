import { type At, inputOf, textOf, UNKNOWN_TEXT } from './context.ts';
import type { Lazy } from './files.ts';
import { type State, withStatus } from './state.ts';
import type { Redirection } from './syntax.ts';
import { expandHereDocument, expandText, expandWord } from './words.ts';
import { appendFile, contentOf, writeFile } from './writing.ts';

function hereText(at: At, { body, delimiter, operator }: Extract<Redirection, { type: 'HereDoc' }>): string {
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
  const text = body.parts ? expandHereDocument(at, body.parts) : plain;
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

/** Runs `work` with its input and output redirected, and records the files that this writes. */
export function withRedirections(at: At, redirections: readonly Redirection[], work: (at: At) => State[]): State[] {
  const inner = { ...at };
  const afterwards: (() => void)[] = [];
  for (const redirection of redirections) {
    const { descriptor, operator } = redirection;
    const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : descriptor?.name;
    const feed = (text: Lazy) => {
      if (number === undefined || number === 0) inner.input = inputOf(text);
    };
    if (redirection.type !== 'Redirect') {
      const { type } = redirection;
      const text =
        type === 'HereDoc'
          ? hereText(at, redirection)
          : `${redirection.target ? expandText(at, redirection.target) : ''}\n`;
      feed(() => text);
      continue;
    }
    const targets = redirection.target ? expandWord(at, redirection.target) : [];
    const isOutput = operator.includes('>') && operator !== '<>' && (number === undefined || number === 1);
    const output: Lazy[] = [];
    if (isOutput) inner.output = output;
    for (const target of targets) {
      if (operator === '<' || operator === '<&') feed(operator === '<' ? contentOf(at, target) : UNKNOWN_TEXT);
      else if (operator === '>&' && /^\d*-?$/.test(target)) continue;
      else {
        const write = operator.endsWith('>>') ? appendFile : writeFile;
        afterwards.push(() => write(at, target, isOutput ? textOf(output) : UNKNOWN_TEXT));
      }
    }
  }
  const ends = work(inner);
  for (const write of afterwards) write();
  // A file may fail to open, and then even `true` fails.
  const mayFail = redirections.some(({ type }) => type === 'Redirect');
  return mayFail ? ends.map((end) => withStatus(end, end.succeeded === false ? false : undefined)) : ends;
}
