import { useMemo } from 'preact/hooks';
import { usePage } from '../page.ts';
import { type Part, partsShown } from './cards.ts';

export function useParts(): Part[] {
  const { data, scene, terms, route } = usePage();
  return useMemo(() => partsShown(data, scene, terms, route.layer), [data, scene, terms, route.layer]);
}
