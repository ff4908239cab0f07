import type * as Crypto from 'node:crypto';
import { createRequire } from 'node:module';
import type { Standing } from '../../model/hook.ts';
import { stringAt, valueAt } from '../../system/values.ts';
import { type Entry, off } from '../hooks/entries.ts';
import { numberAt } from '../json-values.ts';
import { type SettingsFile, settingAt } from '../loading/settings-file.ts';

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, '_$&').toLowerCase();

const WITHOUT_MATCHER = ['UserPromptSubmit', 'Stop'];
const BRIEF_EVENTS = ['SessionEnd', 'Interrupt'];

/** What the host stores when a person reviews a hook. The keys are in sorted order, and defaults are filled in. */
export function reviewHash({ event, matcher, handler }: Entry): string {
  const written = numberAt(handler, 'timeout');
  const reviewed = {
    async: handler['async'] === true,
    command: stringAt(handler, 'command'),
    statusMessage: stringAt(handler, 'statusMessage'),
    timeout: BRIEF_EVENTS.includes(event) ? Math.min(written ?? 1, 3) : (written ?? 600),
    type: 'command',
  };
  const identity = {
    event_name: snakeCase(event),
    hooks: [reviewed],
    matcher: WITHOUT_MATCHER.includes(event) ? undefined : matcher,
  };
  // Loaded here, since few runs need it and it would add a quarter to Node's own start-up time.
  const { createHash }: typeof Crypto = createRequire(import.meta.filename)('node:crypto');
  return `sha256:${createHash('sha256').update(JSON.stringify(identity)).digest('hex')}`;
}

/** A review is filed by the hook's file, event, group and place in the group. */
export const reviewKey = ({ from, event, keys }: Entry): string =>
  [from.file, snakeCase(event), keys[2], keys[4]].join(':');

/** Why the host skips a user's or a project's hook, going by the reviews in `userConfig`. */
export function reviewStanding(entry: Entry, userConfig: readonly SettingsFile[]): Standing | undefined {
  const state = settingAt(userConfig, 'hooks', 'state', reviewKey(entry))?.value;
  if (valueAt(state, 'enabled') === false) return off('switched-off', 'It is switched off in /hooks.');
  const stored = stringAt(state, 'trusted_hash');
  if (stored === undefined) return off('unreviewed', 'Codex skips it until a person reviews it in /hooks.');
  if (stored === reviewHash(entry)) return undefined;
  return off('unreviewed', 'It changed after its review, so Codex skips it until a person reviews it again in /hooks.');
}
