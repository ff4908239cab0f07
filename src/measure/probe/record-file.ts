// Apart from the record's schema, which is slow to load, so that a repository without a record does not pay for it.
import path from 'node:path';

export const recordFileOf = (root: string): string => path.join(root, 'docs', 'agent-precedence.md');
