import type { Control } from '../../model/control.ts';

/** Whether a control can be judged by looking at changed files. */
export const judgesFiles = ({ guard }: Control): boolean => ['write', 'content', 'lint'].includes(guard.kind);
