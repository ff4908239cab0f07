import type { Check } from '../check.ts';
import { denyRuleIgnored } from './deny-rule-ignored.ts';
import { guardCannotBlock } from './guard-cannot-block.ts';
import { hookBorrowed } from './hook-borrowed.ts';
import { hookInputMissing } from './hook-input-missing.ts';
import { hookNeedsBash } from './hook-needs-bash.ts';
import { hookNeverFires } from './hook-never-fires.ts';
import { hookScriptBroken } from './hook-script-broken.ts';
import { hookScriptRelative } from './hook-script-relative.ts';
import { hookTimeoutUnit } from './hook-timeout-unit.ts';
import { hookUnreviewed } from './hook-unreviewed.ts';
import { settingsDropped } from './settings-dropped.ts';
import { stopHookCanLoop } from './stop-hook-can-loop.ts';
import { writeGuardMissesShell } from './write-guard-misses-shell.ts';

export const HOOK_CHECKS: Check[] = [
  guardCannotBlock,
  hookNeverFires,
  hookScriptBroken,
  hookScriptRelative,
  hookNeedsBash,
  hookInputMissing,
  hookTimeoutUnit,
  hookUnreviewed,
  hookBorrowed,
  stopHookCanLoop,
  writeGuardMissesShell,
  denyRuleIgnored,
  settingsDropped,
];
