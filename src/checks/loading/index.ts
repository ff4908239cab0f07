import type { Check } from '../check.ts';
import { conventionTooWide } from './convention-too-wide.ts';
import { fileNeverRead } from './file-never-read.ts';
import { fileShadowed } from './file-shadowed.ts';
import { importNotLoaded } from './import-not-loaded.ts';
import { lostInSubfolder } from './lost-in-subfolder.ts';
import { managedRemoved } from './managed-removed.ts';
import { packageScriptMissing } from './package-script-missing.ts';
import { pathMissing } from './path-missing.ts';
import { ruleRepeated } from './rule-repeated.ts';
import { ruleUnseen } from './rule-unseen.ts';
import { scopeIgnored } from './scope-ignored.ts';
import { scopeMatchesNothing } from './scope-matches-nothing.ts';
import { textCut } from './text-cut.ts';
import { textMisread } from './text-misread.ts';

export const LOADING_CHECKS: Check[] = [
  importNotLoaded,
  fileShadowed,
  fileNeverRead,
  textCut,
  textMisread,
  scopeIgnored,
  scopeMatchesNothing,
  lostInSubfolder,
  managedRemoved,
  conventionTooWide,
  ruleRepeated,
  ruleUnseen,
  pathMissing,
  packageScriptMissing,
];
