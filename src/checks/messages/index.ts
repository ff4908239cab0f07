import type { Check } from '../check.ts';
import { hookNamesOffSwitch } from './hook-names-off-switch.ts';
import { hookOrdersForbidden } from './hook-orders-forbidden.ts';
import { hookUnranked } from './hook-unranked.ts';
import { precedenceExampleElsewhere } from './precedence-example-elsewhere.ts';

export const MESSAGE_CHECKS: Check[] = [
  hookOrdersForbidden,
  hookNamesOffSwitch,
  precedenceExampleElsewhere,
  hookUnranked,
];
