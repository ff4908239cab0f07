import { pathToFileURL } from 'node:url';
import type { Check } from '../../checks/check.ts';
import type { Finding, Location } from '../../model/finding.ts';
import { VERSION } from '../../system/installation.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { toJson } from '../json.ts';

interface SarifInput {
  root: string;
  findings: readonly Finding[];
  checks: readonly Check[];
  fingerprintOf: (finding: Finding) => string;
}

// Square brackets make links in a SARIF message, and braces make placeholders.
const plain = (text: string) => ({ text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') });

function toLocation(root: string, { file, line, endLine = line, label }: Location) {
  const artifactLocation = isInside(root, file)
    ? { uri: relativePosix(root, file).split('/').map(encodeURIComponent).join('/'), uriBaseId: 'SRCROOT' }
    : { uri: pathToFileURL(file).href };
  return {
    physicalLocation: { artifactLocation, region: { startLine: line, endLine } },
    message: label === undefined ? undefined : plain(label),
  };
}

export function sarifReport({ root, findings, checks, fingerprintOf }: SarifInput): string {
  const rules = checks.map(({ id, summary, explanation, severity }) => ({
    id,
    shortDescription: plain(summary),
    fullDescription: plain(explanation),
    defaultConfiguration: severity === 'off' ? { enabled: false } : { level: severity },
  }));
  const results = findings.map((finding) => {
    const [first, ...related] = finding.locations.map((location) => toLocation(root, location));
    return {
      ruleId: finding.check,
      level: finding.severity,
      message: plain(`${finding.message} ${finding.remedy}`),
      locations: [first],
      relatedLocations: related.map((location, id) => ({ id, ...location })),
      partialFingerprints: { 'rulehold/v1': fingerprintOf(finding) },
      properties: { hosts: finding.hosts, modelJudged: finding.modelJudged },
    };
  });
  return toJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'rulehold', version: VERSION, rules } },
        originalUriBaseIds: { SRCROOT: { uri: pathToFileURL(root).href.replace(/\/?$/, '/') } },
        results,
      },
    ],
  });
}
