import type { Place } from '../../model/place.ts';
import type { SurveyedMessage } from '../../messages/survey.ts';
import type { Survey } from '../../stack/survey.ts';
import { shortened } from '../../system/words.ts';

export const shownPlace = ({ showPath }: Survey, { file, line }: Place): string => `${showPath(file)}:${line}`;

export const inQuotes = (text: string): string => `"${shortened(text.replaceAll('**', '').replace(/\s+/g, ' '), 140)}"`;

export const hostsOf = (found: readonly { message: SurveyedMessage }[]): string[] => [
  ...new Set(found.map(({ message }) => message.host.id)),
];

/** The files of an example: a Stop hook that says `message` while there are commits on no remote. */
export const stopHookSaying = (message: string, firstLine = ''): Record<string, string> => ({
  'repo/.claude/settings.json':
    '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "$CLAUDE_PROJECT_DIR/stop.sh" }] }] } }\n',
  'repo/stop.sh': `#!/bin/sh\n${firstLine}[ -z "$(git log --branches --not --remotes)" ] && exit 0\necho "${message}" >&2\nexit 2\n`,
});
