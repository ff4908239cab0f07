import type { Host } from '../hosts/host.ts';
import type { Omission } from '../model/omission.ts';
import type { Source } from '../model/source.ts';
import type { Stack } from '../model/stack.ts';
import type { Project } from './project.ts';

/** Text that one host sends together: started in `cwd`, after reading `reading`. */
export interface View {
  host: Host;
  cwd: string;
  reading?: string;
  sources: Source[];
  omitted: Omission[];
}

/** A repository as its hosts see it, from every folder and for every file that makes a difference. */
export interface Survey extends Project {
  /** One for each of `hosts`, started in `machine.cwd`. */
  stacks: Stack[];
  views: View[];
}
