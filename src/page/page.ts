import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { PageData, PageFinding } from './data.ts';
import type { Go, Route } from './route.ts';
import type { Scene } from './scene.ts';
import type { Server } from './server.ts';

/** What every part of the page can ask for. */
export interface Page {
  data: PageData;
  scene: Scene;
  route: Route;
  go: Go;
  /** The link to this view with `change` made. */
  href: (change: Partial<Route>) => string;
  /** The words being searched for. */
  terms: string[];
  /** By `FILE:LINE`: the index of the first rule there, and the findings that name it. */
  ruleAt: Map<string, number>;
  findingsAt: Map<string, PageFinding[]>;
  /** Absent in the offline file. */
  server?: Server;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error('A part of the page is drawn outside it.');
  return page;
}
