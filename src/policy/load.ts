import type { Policy } from '../model/policy.ts';
import type { Machine } from '../system/machine.ts';
import { type PolicySearch, readPolicyTexts } from './files.ts';
import { parsePolicy } from './parse.ts';

export const loadPolicy = (machine: Machine, search: PolicySearch = {}): Policy =>
  parsePolicy(readPolicyTexts(machine, search));
