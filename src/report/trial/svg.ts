import type { ArmResult } from '../../measure/trial/analysis.ts';
import type { TrialReport } from '../../measure/trial/report.ts';
import { range, REHEARSAL_LABEL } from '../runs.ts';
import { clip, printableLine } from '../terminal.ts';
import { fraction, sourceOf } from './tables.ts';

const WIDTH = 720;
const MARGIN = 16;
const AXIS = { left: 180, width: 400 };
const ROW = 32;
const [INK, FAINT, GRID, MARK, ALERT] = ['#1f2328', '#59636e', '#d1d9e0', '#0b5cad', '#9a3412'];

const escaped = (text: string): string =>
  printableLine(text)
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD');

const xOf = (share: number): number => Math.round((AXIS.left + share * AXIS.width) * 10) / 10;

const label = (x: number, y: number, text: string, fill = INK, more = ''): string =>
  `<text x="${x}" y="${y}" fill="${fill}"${more && ` ${more}`}>${escaped(text)}</text>`;

const figuresOf = (arm: ArmResult): string => (arm.runs === 0 ? 'no run counts' : `${fraction(arm)}, ${range(arm)}`);

function renderArm(arm: ArmResult, y: number): string[] {
  const marks = () => [
    `<path d="M${xOf(arm.low)} ${y - 5}v10m0 -5H${xOf(arm.high)}m0 -5v10" stroke="${MARK}" stroke-width="2" fill="none"/>`,
    `<circle cx="${xOf(arm.events / arm.runs)}" cy="${y}" r="5" fill="${MARK}"/>`,
  ];
  return [
    label(AXIS.left - MARGIN, y + 4, clip(arm.arm, 20), INK, 'text-anchor="end"'),
    ...(arm.runs > 0 ? marks() : []),
    label(xOf(1) + MARGIN, y + 4, figuresOf(arm), FAINT),
  ];
}

/** Each arm's rate and interval. It has a background of its own, so that it can be read on a dark page. */
export function renderSvg(report: TrialReport): string[] {
  const { arms, outcome, rehearsal } = report;
  const title = `${clip(outcome, 40)}: share of runs, with 95% Wilson intervals`;
  const top = rehearsal ? 84 : 64;
  const bottom = top + arms.length * ROW;
  const height = bottom + 32;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="system-ui, sans-serif" font-size="13">`,
    `<title>${escaped(title)}</title>`,
    `<desc>${escaped(arms.map((arm) => `${arm.arm}: ${figuresOf(arm)}`).join('; '))}</desc>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    label(MARGIN, 26, title, INK, 'font-size="15" font-weight="600"'),
    label(MARGIN, 46, clip(sourceOf(report), 95), FAINT),
    ...(rehearsal ? [label(MARGIN, 66, REHEARSAL_LABEL, ALERT)] : []),
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
      `<path d="M${xOf(share)} ${top}V${bottom}" stroke="${GRID}"/>`,
      label(xOf(share), bottom + 18, `${share * 100}%`, FAINT, 'text-anchor="middle"'),
    ]),
    ...arms.flatMap((arm, index) => renderArm(arm, top + (index + 0.5) * ROW)),
    '</svg>',
  ];
}
