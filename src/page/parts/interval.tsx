import type { Rate } from '../data.ts';
import { percent } from '../words.ts';

/** A rate as a dot, and its interval as a bar, on a scale from none of the runs to all. */
export function Interval({ events, runs, low, high }: Rate) {
  if (runs === 0) return <div class="scale" />;
  const label = `${percent(events / runs)}, with a 95% interval from ${percent(low)} to ${percent(high)}`;
  return (
    <div class="scale" role="img" aria-label={label}>
      <span class="interval" style={{ left: `${low * 100}%`, width: `${(high - low) * 100}%` }} />
      <span class="estimate" style={{ left: `${(events / runs) * 100}%` }} />
    </div>
  );
}

export const Figures = ({ events, runs, low, high }: Rate) => (
  <span class="figures">
    <b>
      {events} of {runs}
    </b>{' '}
    <span class="quiet">{runs > 0 && `${Math.round(low * 100)}–${percent(high)}`}</span>
  </span>
);

export const Axis = () => (
  <div class="axis" aria-hidden="true">
    <span>0</span>
    <span>50%</span>
    <span>100%</span>
  </div>
);
