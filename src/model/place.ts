/** A line of a file. `file` is absolute until a report shortens it; lines count from 1. */
export interface Place {
  file: string;
  line: number;
}

export const placeKey = ({ file, line }: Place): string => `${file}:${line}`;
