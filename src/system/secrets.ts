const MASK = '[masked]';

const SECRET_NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|pwd|credentials?|(?:api|access|private|account)[_-]?key|_key|_auth)`;
const VALUE = String.raw`(?:"[^"\n]{1,4096}"|'[^'\n]{1,4096}'|[^\s"',;&]+)`;

/** Each keeps its first group, which names the secret, and hides the rest. */
const SHAPES = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /(:\/\/[^\s:/@]{0,200}:)[^\s/@]{1,500}(?=@)/g,
  /(\b(?:authorization|cookie)["']?: ?["']?)[^\n"']+/gi,
  /(\bBearer )[\w.~+/=-]{8,}/g,
  /(\s(?:-u|--user)[ =]["']?[^\s:]{1,200}:)[^\s"']+/g,
  new RegExp(String.raw`(${SECRET_NAME}["']? ?[=:] ?)${VALUE}`, 'gi'),
  new RegExp(String.raw`(--[\w-]{0,30}${SECRET_NAME} )(?!-)${VALUE}`, 'gi'),
  /()\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-|xox[a-z]-|sk-|[sr]k_(?:live|test)_|AIza|ya29\.)[\w-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
];

/** Long, and mixed as no word or commit hash is. */
const looksRandom = (word: string): boolean =>
  (word.match(/[a-z][A-Z]|[A-Z]\d|\d[A-Z]/g)?.length ?? 0) * 6 > word.length && /\d\D+\d/.test(word);

/** `text` with passwords, tokens and keys hidden. It goes by their shapes and names, so it cannot find every one. */
export const maskSecrets = (text: string): string =>
  SHAPES.reduce((masked, shape) => masked.replace(shape, `$1${MASK}`), text).replace(/[\w+=-]{32,}/g, (word) =>
    looksRandom(word) ? MASK : word,
  );
