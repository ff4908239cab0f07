import type { Layer } from '../model/source.ts';
import type { Project } from './project.ts';
import { viewsOf } from './views.ts';

/** The layer that a host sends a file in, from any folder. The hosts are asked only once a layer is wanted. */
export function layerFinder(project: Project): (file: string) => Layer | undefined {
  let sources: { file: string; layer: Layer }[] | undefined;
  return (file) => {
    sources ??= project.hosts.flatMap((host) => viewsOf(project, host)).flatMap((view) => view.sources);
    return sources.find((source) => source.file === file)?.layer;
  };
}
