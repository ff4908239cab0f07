import type { SplitMessage } from '../../policy/order/pasted.ts';
import { printable, type Style } from '../terminal.ts';

export function renderPasted({ instruction, parts }: SplitMessage, { colors }: Style): string[] {
  const indented = (text: string) => printable(text).replace(/^(?=.)/gm, '  ');
  return [
    colors.bold("The author's words"),
    instruction === '' ? colors.dim('  none') : indented(instruction),
    ...parts.flatMap(({ kind, text, line, closed }) => [
      '',
      `${colors.bold('Pasted')} ${colors.dim(`(${closed ? '' : 'unclosed '}${kind}, line ${line})`)}`,
      indented(text),
    ]),
    ...(parts.length === 0 ? ['', 'Nothing is marked as pasted, which does not prove that nothing was.'] : []),
  ];
}
