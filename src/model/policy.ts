import type { Control, PolicyLevel } from './control.ts';
import type { Severity } from './finding.ts';
import type { Order, Scenario } from './order.ts';
import type { Place } from './place.ts';

/** One way to recognise a context. All that it names must hold. `true` stands for any value that means "on". */
export interface ContextSign {
  env?: Record<string, string | true>;
  /** A file that exists, as written: from the definition's `base`, from `~`, or absolute. */
  marker?: string;
  /** By dotted key into the hook's payload. */
  payload?: Record<string, string | true>;
}

export interface ContextDefinition extends Place {
  name: string;
  base: string;
  /** Any one is enough. */
  signs: ContextSign[];
  /** Set where ending `interactive` would switch off something that a higher level holds there. */
  keepsInteractive: boolean;
}

/** A setting that has no effect, because a higher level has settled the matter. */
export interface Overruled extends Place {
  /** Such as `the context "runner"`. */
  what: string;
  by: Place;
}

/** All levels of `rulehold.yaml`, merged. Plain data, so that the gate can cache it as JSON. */
export interface Policy {
  /** Highest level first, as is every list here. */
  files: { file: string; level: PolicyLevel }[];
  controls: Control[];
  /** By check id. */
  severities: Record<string, Severity | 'off'>;
  /** Where each of `severities` is set. */
  severityPlaces?: Record<string, Place>;
  /** The declared ones; see src/policy/contexts.ts for those built in. */
  contexts?: ContextDefinition[];
  /** A later order decides only what the earlier ones leave level. */
  orders?: Order[];
  scenarios?: Scenario[];
  /** Where conflicts between memories are logged: `path` is as written, from `base`. */
  memoryLog?: Place & { base: string; path: string; section?: string };
  /** What the hook tells the agent: the order when a session starts, and which parts of a prompt were pasted. */
  tell?: ('order' | 'pasted')[];
  /** Words that agents must never be shown. */
  offSwitches?: string[];
  overruled?: Overruled[];
}
