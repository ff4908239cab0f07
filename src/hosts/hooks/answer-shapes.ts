// The answers that hooks are written to print, in any host's shape, whether in JSON, a dict or a jq filter.

const keyed = (key: string, value: string): RegExp => new RegExp(String.raw`\b${key}\\?["']?\s{0,9}:\s{0,9}${value}`);
const REFUSING = String.raw`\\?["'](deny|block|ask)\b`;

const PERMISSION_DECISION = keyed('permissionDecision', REFUSING);
const DECISION = keyed('decision', REFUSING);
const PERMISSION = keyed('permission', REFUSING);
const STOP = keyed('continue', '[fF]alse');
/** No host reads this key, but hooks are written with it. Quotes keep a script's own variables out. */
const INVENTED = /\{\s{0,9}\\?"(block|blocked|deny)\\?"\s{0,9}:\s{0,9}[tT]rue/;
const PRINTS = /\b(echo|printf?|console\.log)\b/;
const EVENT_NAME = keyed('hookEventName', String.raw`\\?["'](\w+)`);

/**
 * For a script's text, a function that gives the refusing answers that one of its lines prints, each as the JSON that
 * the host would see. The keys around a decision are taken from anywhere in the text, which errs on the side of valid.
 */
export function exampleAnswers(text: string, event: string): (line: string) => string[] {
  const ifNamed = (key: string, value: string) => (text.includes(key) ? { [key]: value } : {});
  const eventName = text.includes(event) ? event : (EVENT_NAME.exec(text)?.[1] ?? event);
  const [reason, own] = [ifNamed('reason', 'a reason'), ifNamed('permissionDecisionReason', 'a reason')];
  const named = ifNamed('hookEventName', eventName);
  const isNested = text.includes('hookSpecificOutput');
  return (line) => {
    const [permissionDecision, decision, permission] = [PERMISSION_DECISION, DECISION, PERMISSION].map(
      (key) => key.exec(line)?.[1],
    );
    const invented = PRINTS.test(line) ? INVENTED.exec(line)?.[1] : undefined;
    const fields = { permissionDecision, ...own };
    // A line that has the key itself may print both forms at once.
    const isAlsoOnTop = isNested && line.split('permissionDecision"').length > 2;
    const answers = [
      permissionDecision &&
        (isNested ? { hookSpecificOutput: { ...named, ...fields }, ...(isAlsoOnTop && fields) } : fields),
      decision && { decision, ...reason },
      permission && { permission },
      invented && !permissionDecision && !decision && !permission && { [invented]: true },
      STOP.test(line) && { continue: false },
    ];
    return answers.filter(Boolean).map((answer) => JSON.stringify(answer));
  };
}
