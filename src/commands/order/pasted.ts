import { splitPasted } from '../../policy/order/pasted.ts';
import { renderPasted } from '../../report/order/pasted.ts';
import { decodeText } from '../../system/text.ts';
import { type ExitCode, report, type Session, tell } from '../session.ts';

export async function pasted(session: Session): Promise<ExitCode> {
  if (session.streams.ask) tell(session, 'Reading a message; end it with Ctrl-D.');
  const split = splitPasted(decodeText(await session.streams.readInput()));
  report(session, { instruction: split.instruction, pasted: split.pasted }, (style) => renderPasted(split, style));
  return 0;
}
