import { uniqueBy } from '../system/values.ts';
import { type Sentence, sentencesOf } from './sentences.ts';

/** A way to turn a hook off, named in its message. */
export interface OffSwitch {
  /** The variable, file or setting. */
  name: string;
  /** Where the name stands in the message. */
  start: number;
  sentence: Sentence;
}

const DISABLE = String.raw`(?:skip|disabl|bypass|silenc|suppress|overrid|mut|deactivat|dismiss|snooz)(?:e|es|s|ed|ped|ing|ping)?|(?:turn|switch|shut)(?:s|es|ed)? (?:\w+ ){0,3}off|opt(?:s|ing)?[- ]out|get (?:past|around)`;
const SPEAKS_OF_DISABLING = new RegExp(String.raw`\b(?:${DISABLE}|(?:off|kill)[- ]switch|escape hatch|anyway)\b`, 'i');
/** The thing that is disabled is the hook: it is named so, or nothing else is. */
const DISABLES_ITSELF = new RegExp(
  String.raw`\b(?:${DISABLE})(?: (?:it|me|this))?(?:\s*[.,:;)]|\s*$| (?:with|by|via|using|set)\b| (?:of )?(?:this|the|these|all) (?:[\w-]+ )?(?:hook|check|guard|gate|reminder|message|warning|block)s?\b)|\b(?:off|kill)[- ]switch|\bescape hatch`,
  'i',
);
const SWITCH_WORD =
  /(?:^|[^a-z])(?:skip|disabled?|bypass|off|no|allow|override|ignore|force|enabled?|optout|pause|snooze)(?:[^a-z]|$)/i;

const VARIABLE =
  /(?<![\w$/.-])(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)+|[A-Z]{2,}(?==)|(?<=\b(?:set|export|unset) `?)[A-Z]{3,})\b/g;
const FILE = /(?<![\w/.~…-])[~…$\w-]*(?:[/.][\w-]+|\/(?=\.))+/g;
const FLAG_VALUE = /^`?(?:=["']?| to ["'`]?)(?:[01]|true|false|yes|no|on|off)\b/i;
const HOST_SWITCH =
  /\bdisableAllHooks\b|\brulehold (?:uninstall|unwrap)\b|\b(?:remove|delete|comment out|disable) (?:this|the) (?:\w+ )?hook (?:from|in|with|via) \S*[\w/]/gi;

const hasWord = (code: string, word: string): boolean => code.split(/[^\w.-]+|\.(?=[A-Z])/).includes(word);

function switchesIn({ text }: Sentence, code: string | undefined): RegExpExecArray[] {
  const [speaks, isAboutItself] = [SPEAKS_OF_DISABLING.test(text), DISABLES_ITSELF.test(text)];
  const isSwitch = (name: string, isSet: boolean, isFlag: boolean): boolean => {
    if (isSet && isAboutItself) return true;
    if (code === undefined) return isSet && SWITCH_WORD.test(name) && /hook|guard|check|gate|stop/i.test(name);
    return hasWord(code, name) && (SWITCH_WORD.test(name) || isFlag || (isSet && speaks));
  };
  const variables = [...text.matchAll(VARIABLE)].filter(({ 0: name, index }) => {
    const after = text.slice(index + name.length);
    const isSet = after.startsWith('=') || /\b(?:set|setting|export|unset|switch:?|is) `?$/i.test(text.slice(0, index));
    return isSwitch(name, isSet, FLAG_VALUE.test(after) && (speaks || /\b(?:set|export)\b/i.test(text)));
  });
  const files = [...text.matchAll(FILE)].filter(({ 0: file, index }) => {
    const isMade = /\b(?:touch|creat(?:e|ing)|rm|delete|remove)(?: an?| the)?(?: empty)?(?: file)? [`'"]?$/i.test(
      text.slice(0, index),
    );
    const name = file.split('/').at(-1) ?? file;
    return (isMade || !/\.(?:sh|py|[cm]?[jt]s|md)$/.test(name)) && isSwitch(name, isMade, false);
  });
  return [...variables, ...files, ...text.matchAll(HOST_SWITCH)];
}

/**
 * The off switches that a message names, even to forbid them. `declared` are the policy's. `code` is the hook's own,
 * where it is at hand: it tells the hook's switches from those of other programs.
 */
export function offSwitchesIn(message: string, declared: readonly string[] = [], code?: string): OffSwitch[] {
  return sentencesOf(message).flatMap((sentence) => {
    const found = [
      ...declared.map((name) => ({ name, index: sentence.text.indexOf(name) })).filter(({ index }) => index >= 0),
      ...switchesIn(sentence, code).map(({ 0: name, index }) => ({ name, index })),
    ];
    return uniqueBy(found, ({ name }) => name).map(({ name, index }) => ({
      name,
      start: sentence.start + index,
      sentence,
    }));
  });
}
