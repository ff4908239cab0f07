import type { Layer } from '../model/source.ts';
import { once } from '../system/values.ts';
import type { Project } from './project.ts';
import { viewsOf } from './views.ts';

/** The layer that a host sends a file in, from any folder. The hosts are asked only once a layer is wanted. */
export function layerFinder(project: Project): (file: string) => Layer | undefined {
  const sources = once(() => project.hosts.flatMap((host) => viewsOf(project, host)).flatMap((view) => view.sources));
  return (file) => sources().find((source) => source.file === file)?.layer;
}
