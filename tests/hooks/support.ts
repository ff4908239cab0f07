import fs from 'node:fs';

export const casesIn = (name) =>
  JSON.parse(fs.readFileSync(new URL(`../cases/hooks/${name}.json`, import.meta.url), 'utf8')).cases;

export const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;

/** Settings with one group of command handlers. A handler is a command line, or its fields. */
export const grouped = (event, matcher, ...handlers) => ({
  hooks: {
    [event]: [
      {
        matcher,
        hooks: handlers.map((one) => ({ type: 'command', ...(typeof one === 'string' ? { command: one } : one) })),
      },
    ],
  },
});

export const echo = (value) => `echo '${JSON.stringify(value)}'`;

export const NO_PUSH = 'version: 1\ncontrols:\n  - { id: no-push, deny: { command: git push } }\n';
