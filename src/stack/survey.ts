import type { Stack } from '../model/stack.ts';
import type { Project } from './project.ts';
import { resolveStack } from './resolve.ts';
import { type View, viewsOf } from './views.ts';

export type { View } from './views.ts';

/** A repository as its hosts see it, from every folder and for every file that makes a difference. */
export interface Survey extends Project {
  /** One for each of `hosts`, started in `machine.cwd`. */
  stacks: Stack[];
  views: View[];
}

export function surveyOf(project: Project, reading: readonly string[] = []): Survey {
  return {
    ...project,
    stacks: project.hosts.map((host) => resolveStack(project, host, reading)),
    views: project.hosts.flatMap((host) => viewsOf(project, host)),
  };
}
