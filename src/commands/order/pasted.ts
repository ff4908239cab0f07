import { splitPasted } from '../../policy/order/pasted.ts';
import { renderPasted } from '../../report/order/pasted.ts';
import { RuleholdError } from '../../system/errors.ts';
import { decodeText, tooManyLines } from '../../system/text.ts';
import { type ExitCode, report, type Session, tell } from '../session.ts';

export async function pasted(session: Session): Promise<ExitCode> {
  if (session.streams.ask) tell(session, 'Reading a message; end it with Ctrl-D.');
  const message = decodeText(await session.streams.readInput());
  const excess = tooManyLines(message);
  if (excess) throw new RuleholdError(`The input ${excess.why}.`, { remedy: 'Give one message.' });
  const split = splitPasted(message);
  report(session, { instruction: split.instruction, pasted: split.pasted }, (style) => renderPasted(split, style));
  return 0;
}
