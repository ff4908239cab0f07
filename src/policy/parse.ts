// Merges the policy files, highest first. A lower level adds; where it would weaken, it is recorded as overruled.
import { ordersForScenariosIn } from '../model/order.ts';
import type { ContextSign, Policy } from '../model/policy.ts';
import { didYouMean } from '../system/suggest.ts';
import { contextNames, INTERACTIVE } from './contexts.ts';
import { type Keys, type PolicyDocument, readDocument } from './document.ts';
import type { PolicyText } from './files.ts';
import { parseControls } from './parse-controls.ts';
import { parseOrder, parseScenarios } from './parse-order.ts';
import { listOf, type WrittenPolicy, type WrittenSign } from './schema.ts';
import { splitReference } from './selector.ts';
import { validated } from './validate.ts';

type Draft = Policy & Required<Omit<Policy, 'memoryLog'>>;

const STRICTNESS = ['off', 'note', 'warning', 'error'];

const tiersOf = ({ orders }: Draft) => orders.flatMap(({ tiers }) => tiers);

function signOf(document: PolicyDocument, keys: Keys, { env, marker, payload }: WrittenSign): ContextSign {
  if (marker === undefined && Object.keys({ ...env, ...payload }).length === 0) {
    throw document.fault(keys, 'Nothing says how to recognise this context.', 'Add env, marker or payload.');
  }
  const asText = (values: WrittenSign['env']): ContextSign['env'] =>
    values && Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value === true || String(value)]));
  return { env: asText(env), marker, payload: asText(payload) };
}

function addContexts(policy: Draft, document: PolicyDocument, written: WrittenPolicy): void {
  const keepsInteractive = [...policy.controls, ...tiersOf(policy)].some(({ contexts }) =>
    contexts.includes(INTERACTIVE),
  );
  for (const [name, value] of Object.entries(written.contexts ?? {})) {
    const place = document.placeOf(['contexts', name]);
    const signs = listOf(value).map((sign, index) => signOf(document, ['contexts', name, index], sign));
    const higher = policy.contexts.find((other) => other.name === name);
    if (!higher) {
      policy.contexts.push({ ...place, name, base: document.base, signs, keepsInteractive });
    } else if (JSON.stringify(higher.signs) !== JSON.stringify(signs)) {
      policy.overruled.push({ ...place, what: `the context "${name}"`, by: { file: higher.file, line: higher.line } });
    }
  }
}

function requireKnownContexts(policy: Draft, document: PolicyDocument, written: WrittenPolicy): void {
  const known = contextNames(policy);
  for (const list of ['order', 'scenarios', 'controls'] as const) {
    for (const [index, item] of (written[list] ?? []).entries()) {
      const unknown = listOf(item.in).find((name) => !known.includes(name));
      if (unknown === undefined) continue;
      throw document.fault([list, index, 'in'], `There is no context "${unknown}".`, didYouMean(unknown, known));
    }
  }
}

function addSeverities(policy: Draft, document: PolicyDocument, written: WrittenPolicy): void {
  for (const [id, severity] of Object.entries(written.checks ?? {})) {
    const place = document.placeOf(['checks', id]);
    const by = policy.severityPlaces[id];
    if (by && STRICTNESS.indexOf(severity) < STRICTNESS.indexOf(policy.severities[id] ?? 'off')) {
      policy.overruled.push({ ...place, what: `the severity of "${id}"`, by });
    } else {
      policy.severities[id] = severity;
      policy.severityPlaces[id] = place;
    }
  }
}

function addLevel(policy: Draft, source: PolicyText): void {
  const document = readDocument(source);
  const written = validated(document);
  policy.files.push({ file: source.file, level: source.level });
  addContexts(policy, document, written);
  requireKnownContexts(policy, document, written);
  addSeverities(policy, document, written);
  policy.controls.push(...parseControls(document, listOf(written.controls)));
  policy.orders.push(...parseOrder(document, written));
  const inScenarios = ordersForScenariosIn(source.file, policy.orders).flatMap(({ tiers }) => tiers);
  policy.scenarios.push(...parseScenarios(document, listOf(written.scenarios), inScenarios));
  policy.tell = [...new Set([...policy.tell, ...listOf(written.tell)])];
  policy.offSwitches = [...new Set([...policy.offSwitches, ...listOf(written.offSwitches)])];
  if (written.memories) {
    const place = document.placeOf(['memories', 'log']);
    policy.memoryLog ??= { ...place, base: source.base, ...splitReference(written.memories.log) };
  }
}

/** `texts` come highest level first. The result depends on nothing else. */
export function parsePolicy(texts: readonly PolicyText[]): Policy {
  const policy: Draft = {
    files: [],
    controls: [],
    severities: {},
    severityPlaces: {},
    contexts: [],
    orders: [],
    scenarios: [],
    tell: [],
    offSwitches: [],
    overruled: [],
  };
  for (const text of texts) addLevel(policy, text);
  return policy;
}
